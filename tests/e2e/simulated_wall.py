"""A projector, a curved wall and a camera, simulated by tracing rays. Lengths are metres, and the wall is near z = 0."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

WALL_PX_PER_M = 260
WALL_SIZE_M = (7.0, 4.5)


def sample(picture, x, y):
    """Bilinear, with a pixel's centre at a half, and 0 outside."""
    padded = np.pad(picture, 1)
    x, y = np.clip(x + 0.5, 0, picture.shape[1] + 0.999), np.clip(y + 0.5, 0, picture.shape[0] + 0.999)
    left, top = x.astype(int), y.astype(int)
    across, down = (x - left).astype(np.float32), (y - top).astype(np.float32)
    upper = padded[top, left] * (1 - across) + padded[top, left + 1] * across
    lower = padded[top + 1, left] * (1 - across) + padded[top + 1, left + 1] * across
    return upper * (1 - down) + lower * down


def painted_at(picture, points):
    """The picture covers the wall."""
    return sample(picture, *((points[..., axis] + WALL_SIZE_M[axis] / 2) * WALL_PX_PER_M for axis in (0, 1)))


def blurred(picture, sigma):
    reach = int(3 * sigma) + 1
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    for _ in range(2):
        padded = np.pad(picture, ((reach, reach), (0, 0)), mode="edge")
        picture = sum(
            np.float32(weight) * padded[at : at + len(picture)]
            for at, weight in enumerate(kernel / kernel.sum())
        ).T
    return picture


def stonework(size, seed=1):
    """Stones of many shades with dark joints, and five patches that are nearly black."""
    rng = np.random.default_rng(seed)
    wall = Image.new("L", size, 110)
    pen, row = ImageDraw.Draw(wall), size[1] // 26
    for top in range(0, size[1], row):
        left = -rng.integers(row)
        while left < size[0]:
            right = left + rng.integers(row, 3 * row)
            pen.rounded_rectangle(
                (left + 2, top + 2, right - 2, top + row - 2), row // 5, int(rng.integers(130, 250))
            )
            left = right
    for u, v in ((0.3, 0.3), (0.48, 0.3), (0.66, 0.3), (0.36, 0.58), (0.6, 0.66)):
        pen.rectangle((u * size[0], v * size[1], (u + 0.05) * size[0], (v + 0.1) * size[1]), 14)
    stains = Image.fromarray(rng.integers(190, 256, (size[1] // 12, size[0] // 12), np.uint8)).resize(
        size, Image.BICUBIC
    )
    return (
        np.asarray(wall.filter(ImageFilter.GaussianBlur(0.8)), np.float32)
        * np.asarray(stains, np.float32)
        / 255**2
    )


class Wall:
    def __init__(self, bulge=0.45, has_markings=True):
        self.bulge = bulge
        size = [round(side * WALL_PX_PER_M) for side in WALL_SIZE_M]
        self.albedo = stonework(size) ** 2.2 if has_markings else np.full(size[::-1], 0.5, np.float32)

    def depth(self, x, y):
        return -self.bulge * (np.cos(0.75 * x) + 0.2 * np.sin(1.9 * x + 1.1 * y))

    def hit_by(self, place, rays):
        """Each ray has a z of 1."""
        depth = 0
        for _ in range(8):
            points = place + rays * np.asarray(depth - place[2])[..., None]
            depth = self.depth(points[..., 0], points[..., 1])
        return points

    def albedo_at(self, points):
        return painted_at(self.albedo, points)


class CutOut(Wall):
    """A flat wall, with a flat shape of one shade `gap` metres before it. The shape is drawn at the wall's scale."""

    def __init__(self, draw, gap, shade):
        super().__init__(bulge=0)
        shape = Image.new("L", self.albedo.shape[::-1])
        draw(ImageDraw.Draw(shape), *shape.size)
        self.shape, self.gap, self.shade = np.asarray(shape, np.float32) / 255, gap, shade

    def hit_by(self, place, rays):
        near = place + rays * (-self.gap - place[2])
        return np.where(painted_at(self.shape, near)[..., None] > 0.5, near, super().hit_by(place, rays))

    def is_near(self, points):
        return points[..., 2] < -self.gap / 2

    def albedo_at(self, points):
        return np.where(self.is_near(points), np.float32(self.shade), super().albedo_at(points))


def branches(pen, width, height):
    """A trunk of 20 cm that forks down to twigs of 4 cm."""
    rng = np.random.default_rng(3)

    def grow(x, y, angle, length, thickness):
        end = x + length * np.sin(angle), y - length * np.cos(angle)
        pen.line((x, y, *end), 255, round(thickness))
        for turn in (-0.55, 0.55) if thickness > 12 else ():
            grow(*end, angle + turn + rng.normal(0, 0.15), 0.75 * length, 0.67 * thickness)

    grow(width / 2, 0.75 * height, 0, 0.17 * height, 0.2 * WALL_PX_PER_M)


def front_with_windows(pen, width, height):
    pen.rectangle((0, 0, width, height), 255)
    for u in (0.28, 0.41, 0.54, 0.67):
        for v in (0.33, 0.53):
            pen.rectangle((u * width, v * height, (u + 0.06) * width, (v + 0.13) * height), 0)


class Lens:
    """A pinhole that looks along z, turned by degrees about x, y and z. `zoom` is its focal length in widths."""

    def __init__(self, size, place, turn=(0, 0, 0), zoom=1.3):
        self.size, self.place, self.focal = size, np.array(place, float), zoom * size[0]
        self.rotation = np.eye(3)
        for axis, angle in enumerate(np.radians(turn)):
            a, b = (axis + 1) % 3, (axis + 2) % 3
            step = np.eye(3)
            step[[a, a, b, b], [a, b, a, b]] = np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)
            self.rotation = self.rotation @ step

    def pixels(self):
        return np.meshgrid(np.arange(self.size[0]) + 0.5, np.arange(self.size[1]) + 0.5)

    def hits(self, wall, x, y):
        rays = np.stack(
            [*self.undistorted(x - self.size[0] / 2, y - self.size[1] / 2), np.full_like(x, self.focal)], -1
        )
        rays = rays @ self.rotation.T
        return wall.hit_by(self.place, rays / rays[..., 2:])

    def undistorted(self, x, y):
        return x, y

    def sees(self, points):
        local = (points - self.place) @ self.rotation
        return tuple(self.focal * local[..., axis] / local[..., 2] + self.size[axis] / 2 for axis in (0, 1))

    def reaches(self, wall, points):
        """Whether nothing stands between the lens and each point."""
        return np.linalg.norm(self.hits(wall, *self.sees(points)) - points, axis=-1) < 0.02


class BarrelLens(Lens):
    """Draws its corners in by 3%. `sees` leaves that out."""

    def undistorted(self, x, y):
        stretch = 1 + 0.03 * (x**2 + y**2) / (np.hypot(*self.size) / 2) ** 2
        return x * stretch, y * stretch


class PhotoSimulator:
    """What a camera makes of a projector's pictures: both out of focus, with uneven ambient light, gamma and noise."""

    def __init__(self, wall, projector, camera, power=1.0, ambient=0.08, noise=2.5, seed=0):
        points = camera.hits(wall, *camera.pixels())
        self.lit_by = projector.sees(points)
        self.albedo = wall.albedo_at(points)
        self.ambient = (ambient * (1 + 0.25 * points[..., 0])).clip(0).astype(np.float32)
        self.power = np.float32(power) * projector.reaches(wall, points)
        self.noise, self.rng = noise, np.random.default_rng(seed)

    def photo(self, output):
        light = blurred(np.asarray(output.convert("L"), np.float32) / 255, 0.7)
        seen = blurred(self.albedo * (self.power * sample(light, *self.lit_by) + self.ambient), 1.1)
        grain = self.noise * self.rng.standard_normal(seen.shape, np.float32)
        return Image.fromarray((255 * seen.clip(0, 1) ** (1 / 2.2) + grain).clip(0, 255).astype(np.uint8))
