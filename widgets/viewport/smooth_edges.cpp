#include "widgets/viewport/smooth_edges.h"

#include <QImage>
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace gaitsmith {
namespace {

constexpr int least_contrast = 80;  // summed over the channels; the grid is fainter
constexpr int block = 8;            // pixels

struct Blend {
  QRgb* pixel;
  QRgb towards;
  int share;  // of 256
};

inline bool differ(QRgb a, QRgb b) {
  return a != b && std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) +
                           std::abs(qBlue(a) - qBlue(b)) >
                       least_contrast;
}

// Most of the picture is bare floor, which this passes over a block at a time.
inline bool is_flat(const QRgb* first, int width) {
  return std::memcmp(first, first + 1, block * sizeof(QRgb)) == 0 &&
         std::memcmp(first, first + width, block * sizeof(QRgb)) == 0;
}

// `first` differs from its neighbour `across`. If a step starts there, follows it `along` for at
// most `room` pixels. The true edge is half a pixel off at each end, and meets it in the middle.
void shade_step(QRgb* first, std::ptrdiff_t along, std::ptrdiff_t across, int room,
                std::vector<Blend>& blends) {
  if (differ(first[-along], first[across - along])) return;
  int length = 1;
  while (length < room && differ(first[length * along], first[length * along + across])) ++length;
  const double half = length / 2.0;
  const auto shade_end = [&](QRgb* end, std::ptrdiff_t inwards) {
    const bool near_side = differ(end[0], end[-inwards]);
    if (near_side == differ(end[across], end[across - inwards])) return;
    // The riser of a longer step is shaded with that step.
    const QRgb* beyond = near_side ? end - across : end + 2 * across;
    if (length == 1 && differ(beyond[0], beyond[-inwards])) return;
    for (int i = 0; i < half; ++i) {
      const double to = std::min(i + 1.0, half);
      const double area = (to - i) * (1 - (i + to) / length) / 2;
      QRgb* pixel = end + i * inwards;
      blends.push_back({near_side ? pixel : pixel + across, pixel[near_side ? across : 0],
                        static_cast<int>(256 * area)});
    }
  };
  shade_end(first, along);
  shade_end(first + (length - 1) * along, -along);
}

}  // namespace

void smooth_edges(QImage& image) {
  const int width = image.width();
  const int height = image.height();
  auto* pixels = reinterpret_cast<QRgb*>(image.bits());
  std::vector<Blend> blends;
  for (int y = 1; y + 2 < height; ++y) {
    for (int x = 1; x + 2 < width; ++x) {
      QRgb* here = pixels + y * width + x;
      if (x % block == 1 && x + block < width && is_flat(here, width)) {
        x += block - 1;
        continue;
      }
      if (differ(*here, here[width])) shade_step(here, 1, width, width - 1 - x, blends);
      if (differ(*here, here[1])) shade_step(here, width, 1, height - 1 - y, blends);
    }
  }
  for (const Blend& blend : blends) {
    const auto mix = [&](int (*channel)(QRgb)) {
      return (channel(*blend.pixel) * (256 - blend.share) + channel(blend.towards) * blend.share) /
             256;
    };
    *blend.pixel = qRgba(mix(qRed), mix(qGreen), mix(qBlue), mix(qAlpha));
  }
}

}  // namespace gaitsmith
