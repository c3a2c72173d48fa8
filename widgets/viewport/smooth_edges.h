// Anti-aliasing from the finished picture alone, for where multisampling is too slow.
#pragma once

class QImage;

namespace gaitsmith {

// Finds each step of a jagged edge, and shades the pixels beside it by how much of them a straight
// edge would cover (morphological anti-aliasing). The image has four bytes to a pixel.
void smooth_edges(QImage& image);

}  // namespace gaitsmith
