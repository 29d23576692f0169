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


def srgb_light(levels):
    return np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)


def scan_patterns(size):
    """The patterns of one output's scan, as test_scan.py finds them on the output."""
    white = np.ones(size[::-1], bool)
    bits = []
    for place, side in zip(np.indices(size[::-1])[::-1], size, strict=True):
        count = (side - 1).bit_length()
        number = place + (2**count - side) // 2
        for bit in reversed(range(count)):
            bits += [(number ^ number >> 1) >> bit & 1 == value for value in (1, 0)]
    return [white, ~white, *bits, ~white, white]


def scan_of_several(sizes):
    """Each picture of the scan, as the index of the output that is not dark, and its levels."""
    for index, size in enumerate(sizes):
        yield from ((index, pattern * np.uint8(255)) for pattern in scan_patterns(size))
        yield from ((index, np.full(size[::-1], grey, np.uint8)) for grey in (208, 168, 128, 96, 64))
    yield from ((0, np.full(sizes[0][::-1], level, np.uint8)) for level in (0, 255))


class Projector(Lens):
    """A lens with a lamp: its `white` in red, green and blue, its gamma, a black that is not quite, and dim corners."""

    BLACK = 0.003

    def __init__(self, *lens, white=(1, 1, 1), gamma=None, is_mirrored=False, **options):
        super().__init__(*lens, **options)
        self.white, self.gamma, self.is_mirrored = np.array(white, np.float32), gamma, is_mirrored

    def undistorted(self, x, y):
        return -x if self.is_mirrored else x, y

    def sees(self, points):
        x, y = super().sees(points)
        return self.size[0] - x if self.is_mirrored else x, y

    def covers(self, x, y):
        return (x > 0) & (x < self.size[0]) & (y > 0) & (y < self.size[1])

    def light_of(self, levels):
        levels = np.asarray(levels, np.float32) / 255
        return levels**self.gamma if self.gamma else srgb_light(levels)

    def strength_at(self, points):
        """It falls with the distance, and away from the lens's axis."""
        rays = points - self.place
        distance = np.linalg.norm(rays, axis=-1)
        return ((6 / distance) ** 2 * (rays @ self.rotation[:, 2] / distance)).astype(np.float32)


class ColorCamera:
    """Several projectors on a tinted wall in ambient light, through a camera with blur, vignetting and noise.

    Its response is neither linear nor sRGB: it has the S-curve that cameras add for contrast.
    """

    def __init__(self, wall, projectors, lens, exposure=0.7, ambient=0.05, noise=2.5, seed=0):
        self.projectors, self.noise, self.rng = projectors, noise, np.random.default_rng(seed)
        x, y = lens.pixels()
        points = lens.hits(wall, x, y)
        radius = np.hypot(x - lens.size[0] / 2, y - lens.size[1] / 2) / np.hypot(*lens.size) * 2
        self.albedo = (exposure * (1 - 0.45 * radius**2) * wall.albedo_at(points)).astype(np.float32)
        self.tint = (0.9 + 0.1 * np.sin(points[..., :1] * (0.9, 0.4, -1.3) + (1, 0, 0))).astype(np.float32)
        self.lit_by = [projector.sees(points) for projector in projectors]
        self.strengths = [projector.strength_at(points) for projector in projectors]
        self.dark = self.reflected(
            np.float32(ambient) * (1 + 0.2 * points[..., 0]).astype(np.float32), (1, 0.8, 0.5)
        )
        for index, projector in enumerate(projectors):
            self.dark += self.lit(index, np.full(projector.size[::-1], projector.BLACK, np.float32))
        encoded = np.linspace(0, 1, 4096) ** (1 / 2.0)
        self.response = (255 * (0.5 * encoded + 0.5 * encoded**2 * (3 - 2 * encoded))).astype(np.float32)

    def reflected(self, light, color):
        return blurred(self.albedo * light, 1.0)[..., None] * (self.tint * np.float32(color))

    def lit(self, index, light):
        on_wall = self.strengths[index] * sample(blurred(light, 0.6), *self.lit_by[index])
        return self.reflected(on_wall, self.projectors[index].white)

    def photo(self, index, levels):
        light = self.dark + self.lit(index, self.projectors[index].light_of(np.arange(256))[levels])
        grain = self.noise * self.rng.standard_normal(light.shape, np.float32)
        encoded = self.response[(light.clip(0, 1) * 4095 + 0.5).astype(np.int16)] + grain
        return Image.fromarray(encoded.clip(0, 255).astype(np.uint8))

    def photograph_scan(self, folder):
        folder.mkdir()
        for number, step in enumerate(scan_of_several([projector.size for projector in self.projectors]), 1):
            self.photo(*step).save(folder / f"IMG_{number}.jpg", quality=90)
        return folder
