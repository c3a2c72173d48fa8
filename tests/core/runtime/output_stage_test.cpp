#include <array>
#include <limits>

#include "core/runtime/controller.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

// Asks for its input plus its one state.
struct Follower {
  void step(const float* /*table*/, const float* state, const float* inputs, float* outputs,
            float* /*scratch*/) const {
    outputs[0] = inputs[0] + state[0];
  }
};

// The input runs from -8 to 8 and idles at 0.25. The joint runs from -1 to 2 and rests at 0.5.
struct Rig {
  float most_change = 100;
  float fade_per_step = 1;
  std::array<float, 3> state{0, 0.5F, 0};  // the family's, the last output, the fade

  float step(float input) {
    const std::array<float, 8> table{fade_per_step, -8, 8, 0.25F, -1, 2, 0.5F, most_change};
    float output = 0;
    float scratch = 0;
    runtime::step_controller(Follower(), runtime::Layout{1, 1, 1}, table.data(), state.data(),
                             &input, &output, &scratch);
    return output;
  }
};

}  // namespace

class OutputStageTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void an_output_is_clamped_to_its_joint() {
    Rig rig;
    QCOMPARE(rig.step(1.5F), 1.5F);
    QCOMPARE(rig.step(3), 2.F);
    QCOMPARE(rig.step(-3), -1.F);
  }

  void an_output_moves_no_faster_than_its_servo() {
    Rig rig{.most_change = 0.5F};
    for (const float expected : {1.F, 1.5F, 1.75F, 1.75F}) QCOMPARE(rig.step(1.75F), expected);
    QCOMPARE(rig.step(-8), 1.25F);
  }

  void an_input_is_clamped_and_idles_when_it_is_not_a_number() {
    Rig rig;
    QCOMPARE(rig.step(not_a_number), 0.25F);
    rig.state[0] = -7;
    QCOMPARE(rig.step(infinity), 1.F);
  }

  void a_joint_holds_still_when_the_equations_give_no_number() {
    Rig rig;
    rig.step(1.5F);
    rig.state[0] = not_a_number;
    QCOMPARE(rig.step(0), 1.5F);
  }

  void no_state_gives_an_output_out_of_range() {
    const std::array values{not_a_number, infinity, -infinity, 1e38F, -5.F, 0.F};
    for (const float family : values) {
      for (const float last : values) {
        for (const float fade : values) {
          Rig rig{.most_change = 0.1F, .fade_per_step = 0.1F, .state{family, last, fade}};
          const float first = rig.step(1);
          QVERIFY(first >= -1 && first <= 2);
          VERIFY_NEAR(rig.step(1), first, 0.100001);
        }
      }
    }
  }

  void motion_fades_in_from_rest_by_a_smooth_step() {
    Rig rig{.fade_per_step = 0.25F};
    for (const float share : {5 / 32.F, 0.5F, 27 / 32.F, 1.F, 1.F}) {
      QCOMPARE(rig.step(1.5F), 0.5F + share);
    }
  }
};

const bool listed = test::list_suite<OutputStageTest>();

}  // namespace gaitsmith

#include "output_stage_test.moc"
