#include "prep/scan/moved_outputs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "prep/scan/field_fit.hpp"
#include "prep/scan/markings.hpp"

namespace limn::prep {
namespace {

enum class Verdict : std::uint8_t { unknown, in_place, moved };

/// The smallest gap that counts, in an output's pixels: half of one, or a quarter of the camera's if that is more.
double tolerance_px(const OutputScan& output) {
    return std::max(0.5, 0.25 / scale_of(output.ties));
}

std::optional<double> gap_between(const OutputScan& a, const OutputScan& b, Size canvas) {
    constexpr std::size_t min_ties = 20;
    const LitPhoto light_of_b{.lit = b.scan.lit};
    std::vector<Tie> shown;
    std::vector<double> gaps;
    for (const Tie& tie : a.ties) {
        shown.push_back({tie.from, point_of(a.setup.canvas_uv(tie.from), canvas)});
        if (!light_of_b.is_lit(tie.to)) continue;
        const cv::Point2f pixel_of_b = b.to_camera.inverse(a.to_camera(tie.from));
        gaps.push_back(cv::norm(point_of(b.setup.canvas_uv(pixel_of_b), canvas) - shown.back().to));
    }
    if (gaps.size() < min_ties) return std::nullopt;
    return median_of(gaps) / scale_of(shown);
}

/// Gives `verdict` to each unknown output that overlaps one that is in place: with a closed gap for `in_place`, and
/// with an open one for `moved`.
void judge_neighbours(std::vector<Verdict>& verdicts, std::span<const OverlapGap> gaps, Verdict verdict) {
    for (std::size_t round = 0; round < verdicts.size(); ++round) {
        for (const OverlapGap& gap : gaps) {
            if (gap.is_closed != (verdict == Verdict::in_place)) continue;
            for (const auto& [from, to] : {std::pair(gap.a, gap.b), {gap.b, gap.a}}) {
                if (verdicts[from] == Verdict::in_place && verdicts[to] == Verdict::unknown) verdicts[to] = verdict;
            }
        }
    }
}

/// Two projectors are not bumped alike, so the largest group that still meets is in place, unless another is as large.
void trust_largest_group(std::vector<Verdict>& verdicts, std::span<const OverlapGap> gaps) {
    const std::vector<Verdict> before = verdicts;
    std::ptrdiff_t largest = 1;
    for (std::size_t seed = 0; seed < before.size(); ++seed) {
        if (verdicts[seed] != Verdict::unknown) continue;
        std::vector<Verdict> tried = before;
        tried[seed] = Verdict::in_place;
        judge_neighbours(tried, gaps, Verdict::in_place);
        const std::ptrdiff_t size = std::ranges::count(tried, Verdict::in_place);
        if (size >= largest) verdicts = size > largest ? tried : before;
        largest = std::max(largest, size);
    }
}

}  // namespace

std::vector<OverlapGap> overlap_gaps(std::span<const OutputScan> outputs, Size canvas) {
    std::vector<OverlapGap> gaps;
    for (std::size_t a = 0; a < outputs.size(); ++a) {
        for (std::size_t b = a + 1; b < outputs.size(); ++b) {
            if (const auto gap = gap_between(outputs[a], outputs[b], canvas))
                gaps.push_back({a, b, *gap, *gap <= tolerance_px(outputs[a])});
        }
    }
    return gaps;
}

Result<std::vector<bool>> moved_outputs(std::span<const OutputScan> outputs,
                                        std::span<const std::optional<double>> drifts_px,
                                        std::span<const OverlapGap> gaps, std::optional<std::size_t> suspect) {
    std::vector<Verdict> verdicts(outputs.size(), Verdict::unknown);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (const std::optional<double> drift = drifts_px[index]) {
            verdicts[index] = *drift > 2 * tolerance_px(outputs[index]) ? Verdict::moved : Verdict::in_place;
        } else if (suspect && index != suspect) {
            verdicts[index] = Verdict::in_place;
        }
    }
    // An overlap is measured more finely than the markings are, so it shows a smaller bump.
    for (const OverlapGap& gap : gaps) {
        if (gap.is_closed || verdicts[gap.a] != Verdict::in_place || verdicts[gap.b] != Verdict::in_place) continue;
        const bool is_a = gap.a == suspect || (gap.b != suspect && drifts_px[gap.a] > drifts_px[gap.b]);
        verdicts[is_a ? gap.a : gap.b] = Verdict::moved;
    }
    if (!std::ranges::contains(verdicts, Verdict::in_place)) trust_largest_group(verdicts, gaps);
    judge_neighbours(verdicts, gaps, Verdict::in_place);
    judge_neighbours(verdicts, gaps, Verdict::moved);

    std::vector<bool> has_moved;
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (verdicts[index] == Verdict::unknown)
            return fail(Code::invalid,
                        "there is no telling whether the output {} has moved, since no markings in its light match the "
                        "stored scan. Put the camera where it stood then. On a surface with no markings, name the "
                        "bumped output with --output, or add --same-camera if the camera has not moved at all",
                        quote(outputs[index].setup.id));
        has_moved.push_back(verdicts[index] == Verdict::moved);
    }
    return has_moved;
}

}  // namespace limn::prep
