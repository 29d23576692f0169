#include "prep/scan/surface_view.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "platform/log.hpp"
#include "prep/scan/parallax.hpp"

// The camera's pixels are the vertices of a mesh, which is drawn in the projector's frame. Its triangles fill the gaps
// where the projector is the finer of the two. There is no triangle across a step in depth.
namespace limn::prep {
namespace {

/// Where a point of the output is in the picture that the warp shows, in pixels.
cv::Point2f through(const warp::Warp& warp, cv::Point2f point, Size size) {
    const Uv source = warp.source_of({1.0 * point.x / size.width, 1.0 * point.y / size.height});
    return cv::Point2d(source.u * size.width, source.v * size.height);
}

class MeshRaster {
public:
    MeshRaster(const Scan& scan, const CodeMap& codes, cv::Mat1f disparities, const warp::Warp& warp)
        : samples(to_cv(scan.projector), cv::Vec3f()),
          contrast(samples.size(), 0),
          vertices_(codes.offsets.size()),
          vertex_contrast_(scan.contrast),
          vertex_disparities_(std::move(disparities)) {
        vertices_.forEach([&](cv::Vec2f& vertex, const int* at) {
            if (codes.has({at[1], at[0]})) vertex = through(warp, codes.position({at[1], at[0]}), scan.projector);
        });
        for (int y = 0; y + 1 < vertices_.rows; ++y) {
            for (int x = 0; x + 1 < vertices_.cols; ++x) draw_square(codes, {x, y});
        }
    }

    /// The mesh ends at the centres of its outermost pixels. This adds their outer halves, as copies of the edge.
    void extend(float reach_px) {
        cv::Mat1f distances;
        cv::Mat1i nearest;
        cv::distanceTransform(contrast == 0, distances, nearest, cv::DIST_L2, cv::DIST_MASK_5, cv::DIST_LABEL_PIXEL);
        std::vector<int> pixel_of_label(samples.total() + 1);
        for (int at = 0; std::cmp_less(at, samples.total()); ++at) {
            if (contrast(at) != 0) pixel_of_label[nearest(at)] = at;
        }
        for (int at = 0; std::cmp_less(at, samples.total()); ++at) {
            if (distances(at) > reach_px) continue;
            samples(at) = samples(pixel_of_label[nearest(at)]);
            contrast(at) = contrast(pixel_of_label[nearest(at)]);
        }
    }

    /// Draws one of the camera's pixels by itself, if the mesh has not reached that place.
    void draw_point(cv::Point at, cv::Point pixel) {
        if (contrast(at) == 0) draw_pixel(at, {pixel, pixel, pixel}, {1, 0, 0});
    }

    /// For each of the projector's pixels: the camera's column and row, and the disparity.
    cv::Mat3f samples;
    /// How bright the projector's light is there, or 0 if nothing was drawn.
    cv::Mat1f contrast;

private:
    using Triangle = std::array<cv::Point, 3>;

    void draw_square(const CodeMap& codes, cv::Point corner) {
        const std::array<cv::Point, 4> round{corner, corner + cv::Point(1, 0), corner + cv::Point(1, 1),
                                             corner + cv::Point(0, 1)};
        // The other diagonal is tried only if the first gives nothing, as along a slanting edge.
        for (const int first : {0, 1}) {
            bool is_drawn = false;
            for (const int apex : {first + 1, (first + 3) % 4}) {
                const Triangle triangle{round[first], round[apex], round[first + 2]};
                if (!codes.joins(triangle[0], triangle[1]) || !codes.joins(triangle[1], triangle[2]) ||
                    !codes.joins(triangle[2], triangle[0]))
                    continue;
                draw_triangle(triangle);
                is_drawn = true;
            }
            if (is_drawn) return;
        }
    }

    void draw_triangle(const Triangle& pixels) {
        const cv::Point2f a = vertices_(pixels[0]);
        const cv::Point2f b = vertices_(pixels[1]);
        const cv::Point2f c = vertices_(pixels[2]);
        const double area = (b - a).cross(c - a);
        if (!std::isnormal(area)) return;
        const auto centres_between = [](std::initializer_list<float> ends, int side) {
            const auto inside = [&](float place) { return cvCeil(std::clamp<float>(place - 0.5F, 0, side)); };
            return cv::Range(inside(std::min(ends)), inside(std::max(ends) + 1e-3F));
        };
        const cv::Range columns = centres_between({a.x, b.x, c.x}, samples.cols);
        const cv::Range rows = centres_between({a.y, b.y, c.y}, samples.rows);
        for (int y = rows.start; y < rows.end; ++y) {
            for (int x = columns.start; x < columns.end; ++x) {
                const cv::Point2f centre(x + 0.5F, y + 0.5F);
                const cv::Vec3d shares((b - centre).cross(c - centre) / area, (c - centre).cross(a - centre) / area,
                                       (a - centre).cross(b - centre) / area);
                if (std::min({shares[0], shares[1], shares[2]}) >= -1e-4) draw_pixel({x, y}, pixels, shares);
            }
        }
    }

    void draw_pixel(cv::Point at, const Triangle& pixels, const cv::Vec3f& shares) {
        cv::Vec3f sample;
        float brightness = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const cv::Point pixel = pixels[corner];
            sample += shares[corner] * cv::Vec3f(pixel.x, pixel.y, vertex_disparities_(pixel));
            brightness += shares[corner] * std::max(vertex_contrast_(pixel), 1.0F);
        }
        // Glare and reflections carry the same code as the place that the light hit, and are dimmer.
        if (brightness <= contrast(at)) return;
        contrast(at) = brightness;
        samples(at) = sample;
    }

    cv::Mat2f vertices_;
    cv::Mat1f vertex_contrast_;
    cv::Mat1f vertex_disparities_;
};

/// Calls `visit` with each of the camera's pixels whose plain code is borne out by its neighbours, after the pixel of
/// the picture that this code names.
void for_each_hit(const Scan& scan, const CodeMap& codes, const warp::Warp& warp, auto visit) {
    for (int y = 0; y < scan.plain_codes.rows; ++y) {
        for (int x = 0; x < scan.plain_codes.cols; ++x) {
            const cv::Point2f named(scan.plain_codes(y, x)[0] + 0.5F, scan.plain_codes(y, x)[1] + 0.5F);
            if (!codes.has({x, y}) || cv::norm(named - codes.position({x, y})) > codes.max_jump_px) continue;
            const cv::Point2f place = through(warp, named, scan.projector);
            if (cv::Rect2f({}, cv::Size2f(to_cv(scan.projector))).contains(place))
                visit(cv::Point(cvFloor(place.x), cvFloor(place.y)), cv::Point(x, y));
        }
    }
}

/// The mesh is smoothed, and so may put a sharp edge a pixel off. Where the camera measured a pixel directly, the
/// picture is held close to that. It is not replaced by it, since whole-numbered codes would make smooth shading
/// grainy.
void hold_to_measurements(cv::Mat3b picture, const cv::Mat4f& sums) {
    constexpr float max_levels = 12;
    picture.forEach([&](cv::Vec3b& colour, const int* at) {
        const cv::Vec4f& sum = sums(at);
        for (int channel = 0; sum[3] > 0 && channel < 3; ++channel) {
            const float mean = sum[channel] / sum[3];
            colour[channel] = cvRound(std::clamp<float>(colour[channel], mean - max_levels, mean + max_levels));
        }
    });
}

}  // namespace

Result<SurfaceView> view_from_projector(const Scan& scan, const warp::Warp& warp, bool flips_depth) {
    log::info("placing the camera's pixels");
    const CodeMap codes = LIMN_TRY(CodeMap::of(scan));
    const Parallax parallax = LIMN_TRY(parallax_of(scan, codes));
    const float sign = flips_depth ? -1 : 1;
    MeshRaster raster(scan, codes, parallax.disparities * sign, warp);
    cv::Mat4f measured(raster.samples.size(), cv::Vec4f());
    for_each_hit(scan, codes, warp, [&](cv::Point at, cv::Point pixel) {
        const auto& colour = scan.photo.at<cv::Vec3b>(pixel);
        // Each counts by its light, so the dim rim that blur draws round a bright edge counts little.
        measured(at) += cv::Vec4f(colour[0], colour[1], colour[2], 1) * std::pow(scan.contrast(pixel), 2);
        raster.draw_point(at, pixel);
    });
    raster.extend((codes.pixel_px + static_cast<float>(scan.code_step_px)) / 2);

    SurfaceView view{.unseen = raster.contrast == 0, .camera_side = parallax.camera_side * sign};
    if (cv::countNonZero(raster.contrast) == 0)
        return fail(Code::invalid,
                    "the camera saw none of the picture; aim it at where the show lands, and scan again");
    std::array<cv::Mat1f, 3> planes;
    cv::split(raster.samples, planes.data());
    cv::remap(scan.photo, view.photo, planes[0], planes[1], cv::INTER_CUBIC, cv::BORDER_REPLICATE);
    hold_to_measurements(view.photo, measured);
    view.photo.setTo(0, view.unseen);
    view.depth = depth_picture_of(planes[2], view.unseen, codes.pixel_px);
    return view;
}

}  // namespace limn::prep
