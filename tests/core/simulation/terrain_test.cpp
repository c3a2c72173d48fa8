#include "core/simulation/terrain.h"

#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "core/simulation/fall.h"
#include "core/simulation/ground_contact.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class TerrainTest : public QObject {
  Q_OBJECT

  using Kind = Terrain::Kind;

  RobotPtr robot_ = built_in_robot("quadruped");
  ContactFinder finder_{*robot_};

  // Of the first foot, a ball of 10 mm, with its centre there and all else far above.
  std::vector<Contact> contacts(const Terrain& terrain, const Eigen::Vector3d& centre) {
    std::vector<Eigen::Isometry3d> frames(9, Eigen::Isometry3d(Eigen::Translation3d(0, 0, 1e4)));
    frames[2].translation() = centre - to_eigen(robot_->legs[0].foot);
    std::vector found(std::from_range, finder_.find(terrain, frames));
    std::erase_if(found, [](const Contact& contact) { return contact.foot != 0; });
    return found;
  }

 private Q_SLOTS:
  void each_kind_starts_level_and_has_its_shape() {
    for (const Kind kind : {Kind::flat, Kind::slope, Kind::bumps, Kind::steps}) {
      VERIFY_NEAR(ground_height({kind}, 0.24, -0.24), 0, 1e-12);
    }
    VERIFY_NEAR(ground_height({.kind = Kind::slope, .slope = pi / 4}, 1000.26, 7), 1000.01, 1e-6);
    VERIFY_NEAR(ground_height({.kind = Kind::slope, .slope = -pi / 4}, 1.25, -7), -1, 1e-9);
    const Terrain steps{Kind::steps, 0.02};
    VERIFY_NEAR(ground_height(steps, -3, 0), 0, 1e-12);
    VERIFY_NEAR(ground_height(steps, 0.26, 0), 0.02, 1e-12);
    VERIFY_NEAR(ground_height(steps, 0.54, 5), 0.02, 1e-12);
    VERIFY_NEAR(ground_height(steps, 0.56, 5), 0.04, 1e-12);
  }

  void bumps_are_uniform_up_to_their_height_however_far_away() {
    const Terrain bumps{Kind::bumps, 0.02};
    GroundGrid grid;
    for (const double far : {-5000.0, 3.0, 5000.0}) {
      cover_ground(bumps, far, -far, 1, grid);
      QVERIFY(grid.xs.front() <= far - 1 && grid.ys.back() >= 1 - far);
      const Eigen::Map<Eigen::ArrayXd> heights(grid.heights.data(), std::ssize(grid.heights));
      VERIFY_NEAR(heights.minCoeff(), 1e-4, 1e-4);
      VERIFY_NEAR(heights.maxCoeff(), 0.0199, 1e-4);
      VERIFY_NEAR(heights.mean(), 0.01, 5e-4);
      // The middle of a cell is on its diagonal.
      VERIFY_NEAR(ground_height(bumps, grid.xs[3] + 0.025, grid.ys[5] + 0.025),
                  (grid.height(3, 5) + grid.height(4, 6)) / 2, 1e-9);
    }
    QVERIFY(ground_height(bumps, 1, 1) != ground_height({Kind::bumps, 0.02, 0, 2}, 1, 1));
  }

  void a_ball_meets_a_slope_once_and_a_corner_twice() {
    const Terrain slope{.kind = Kind::slope, .slope = 0.5};
    for (const double x : {1.25, 1.2545, 1.27}) {
      const auto found = contacts(slope, {x, 0, (x - 0.25) * std::tan(0.5) + 0.01});
      QCOMPARE(found.size(), 1);
      VERIFY_NEAR(found[0].depth, 0.01 * (1 - std::cos(0.5)), 1e-9);
      VERIFY_NEAR(found[0].normal.x(), -std::sin(0.5), 1e-9);
    }
    const Terrain steps{Kind::steps, 0.05};
    const auto corner = contacts(steps, {0.242, 0.01, 0.009});
    QCOMPARE(corner.size(), 2);
    VERIFY_NEAR(corner[0].normal.x(), -1, 1e-3);
    VERIFY_NEAR(corner[1].normal.z(), 1, 1e-9);
    const auto edge = contacts(steps, {0.251 - 0.003, 0.01, 0.05 + 0.004});
    QCOMPARE(edge.size(), 1);
    VERIFY_NEAR(edge[0].depth, 0.005, 1e-9);
    VERIFY_NEAR(contacts(steps, {0.4, 0.01, 0.03}).at(0).depth, 0.03, 1e-9);
  }

  void a_ball_on_bumps_is_as_deep_as_a_fine_search_finds() {
    const Terrain bumps{Kind::bumps, 0.03};
    for (int place = 0; place < 50; ++place) {
      const double x = 1 + 0.0137 * place;
      const double y = -0.0291 * place;
      const double z = ground_height(bumps, x, y) + 0.009;
      double nearest = 1;
      for (int i = -50; i <= 50; ++i) {
        for (int j = -50; j <= 50; ++j) {
          const double below = z - ground_height(bumps, x + 2e-4 * i, y + 2e-4 * j);
          nearest = std::min(nearest, std::hypot(2e-4 * i, 2e-4 * j, below));
        }
      }
      VERIFY_NEAR(contacts(bumps, {x, y, z}).at(0).depth, 0.01 - nearest, 5e-5);
    }
  }

  void tilt_is_against_the_slope() {
    const Terrain slope{.kind = Kind::slope, .slope = 0.6};
    VERIFY_NEAR(tilt_on(slope, {{3, 0, 0}, {0, -0.6, 0}}, 0.2), 0, 1e-9);
    VERIFY_NEAR(tilt_on(slope, {{3, 0, 0}, {0, 0.6, pi}}, 0.2), 0, 1e-9);
    VERIFY_NEAR(tilt_on(slope, {{3, 0, 0}, {}}, 0.2), 0.6, 1e-9);
    VERIFY_NEAR(tilt_on(slope, {{}, {0.3, 0, 0}}, 0.2), 0.3, 1e-9);
  }

  void parameters_hold_a_terrain() {
    const Terrain terrain{Kind::steps, 0.03, -0.2, UINT32_MAX};
    QCOMPARE(terrain_parameters(terrain).choice("terrain"), "steps");
    QVERIFY(terrain_from(terrain_parameters(terrain)) == terrain);
  }
};

const bool listed = test::list_suite<TerrainTest>();

}  // namespace gaitsmith

#include "terrain_test.moc"
