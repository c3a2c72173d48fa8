#include "widgets/viewport/markers.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/simulation/terrain.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {
namespace {

constexpr double most_trace_points = 80;  // for each foot
constexpr double force_time =
    0.03;  // s over which a force is averaged, so that it does not flicker
constexpr float sizes_per_weight = 26;  // the length of a force's arrow
constexpr float most_weights = 1.3F;

}  // namespace

osg::Vec3f Markers::local(const Vector3& point) const {
  return osg::Vec3d(point[0] - origin_[0], point[1] - origin_[1], point[2]);
}

osg::Vec3f Markers::ground_under(const Vector3& point) const {
  return local({point[0], point[1], ground_height(terrain_, point[0], point[1])});
}

void Markers::set_robot(const Robot& robot) {
  size_ = static_cast<float>((robot.body_length() + robot.legs[0].length()) / 64);
  weight_ = weight_of(robot);
}

void Markers::update(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                     const Look& look, const osg::Matrixd& view) {
  origin_ = now.body.placement.position;
  for (Batch* batch : {&patches_, &lines_, &signs_}) batch->clear(1.8F * look.pixel);
  terrain_ = look.terrain;
  if (look.layers.traces) add_traces(now, past, look.highlighted_leg);
  if (look.layers.support) add_support(now.body);
  if (look.layers.forces && now.body.dynamics) add_forces(now, past, view);
  if (look.layers.centre_of_mass) add_centre_of_mass(now.body, look.ink, view);
  if (const int leg = look.highlighted_leg; leg >= 0 && leg < std::ssize(now.body.feet)) {
    patches_.add_spot(ground_under(now.body.feet[leg].position), 4 * size_,
                      to_osg(leg_colour(leg), 0.4F));
  }
}

void Markers::add_traces(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                         int highlighted_leg) {
  if (past.size() < 2) return;
  const double span = now.time - past.front()->time;
  // Frames are thinned by their own times, so that the points stay put from frame to frame.
  const double interval = std::exp2(std::floor(std::log2(span / most_trace_points)));
  for (int leg = 0; leg < std::ssize(now.body.feet); ++leg) {
    const float strength = highlighted_leg < 0 || leg == highlighted_leg ? 1 : 0.25F;
    const Frame* last = past.front().get();
    const auto extend = [&](const Frame& frame) {
      const osg::Vec3f from = local(last->body.feet[leg].position);
      const osg::Vec3f to = local(frame.body.feet[leg].position);
      const auto freshness = static_cast<float>(1 - (now.time - frame.time) / span);
      if ((to - from).length2() > 1e-10F) {
        lines_.add({from, to}, to_osg(leg_colour(leg), strength * freshness));
      }
      last = &frame;
    };
    for (const auto& frame : past) {
      if (std::floor(frame->time / interval) > std::floor(last->time / interval)) extend(*frame);
    }
    extend(now);
  }
}

void Markers::add_support(const BodyState& body) {
  const QColor colour = !body.margin        ? leg_colour(7)
                        : *body.margin >= 0 ? good_colour()
                                            : problem_colour();
  const auto corner = [&](std::size_t index) {
    return ground_under(body.feet[body.support[index % body.support.size()]].position);
  };
  for (std::size_t i = 0; i < body.support.size(); ++i) {
    patches_.add({corner(0), corner(i), corner(i + 1)}, to_osg(colour, 0.17F));
    lines_.add({corner(i), corner(i + 1)}, to_osg(colour, 0.85F));
  }
  for (const Foot& foot : body.feet) {
    if (foot.down)
      patches_.add_spot(ground_under(foot.position), 1.7F * size_, to_osg(colour, 0.55F));
  }
}

void Markers::add_centre_of_mass(const BodyState& body, const QColor& ink,
                                 const osg::Matrixd& view) {
  const osg::Vec3f centre = local(body.centre_of_mass);
  const QColor colour = body.margin.value_or(0) < 0 ? problem_colour() : ink;
  lines_.add({centre, ground_under(body.centre_of_mass)}, to_osg(colour, 0.55F));
  patches_.add_spot(ground_under(body.centre_of_mass), size_, to_osg(colour, 0.85F));

  // The usual quartered disc, which faces the eye and shows through the body.
  const osg::Vec3f x = osg::Matrixd::transform3x3(view, osg::Vec3f(size_, 0, 0));
  const osg::Vec3f y = osg::Matrixd::transform3x3(view, osg::Vec3f(0, size_, 0));
  const osg::Vec4f yellow(1, 0.84F, 0.2F, 1);
  const osg::Vec4f black(0.08F, 0.08F, 0.08F, 1);
  signs_.add_disc(centre, x * 1.2F, y * 1.2F, yellow, yellow);
  signs_.add_disc(centre, x, y, black, yellow);
}

// Flat arrows that face the eye.
void Markers::add_forces(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                         const osg::Matrixd& view) {
  const osg::Vec3f to_eye = osg::Matrixd::transform3x3(view, osg::Vec3f(0, 0, 1));
  for (std::size_t leg = 0; leg < now.body.feet.size(); ++leg) {
    osg::Vec3d sum;
    int count = 0;
    for (const auto& frame : past | std::views::reverse) {
      if (count > 0 && now.time - frame->time > force_time) break;
      const auto [x, y, z] = frame->body.feet[leg].force;
      sum += {x, y, z};
      ++count;
    }
    osg::Vec3f along = sum / (std::max(count, 1) * weight_);
    const float length = std::min(along.normalize(), most_weights) * sizes_per_weight * size_;
    osg::Vec3f across = along ^ to_eye;
    across.normalize();
    const float head = std::min(2.2F * size_, length / 2);
    const osg::Vec3f foot = local(now.body.feet[leg].position);
    const osg::Vec3f neck = foot + along * (length - head);
    const osg::Vec3f edge = across * (head / 7);
    signs_.add({foot - edge, foot + edge, neck + edge, foot - edge, neck + edge, neck - edge,
                neck - edge * 3.2F, neck + edge * 3.2F, foot + along * length},
               to_osg(force_colour(), 0.9F));
  }
}

}  // namespace gaitsmith
