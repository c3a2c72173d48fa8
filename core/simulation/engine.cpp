#include "core/simulation/engine.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <stdexcept>

#include <mujoco/mujoco.h>

#include "core/base/error.h"
#include "core/robot/kinematics.h"
#include "core/simulation/mjcf.h"

namespace gaitsmith {
namespace {

using Eigen::Vector3d;
using Axes = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

constexpr int body_id = 1;             // after the world
constexpr double contact_time = 0.01;  // s in which a contact springs back; over two steps
constexpr double wildest_speed = 1e4;  // rad/s or m/s; beyond it the numbers are lost

struct EngineFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

mjModel* load(const std::string& text) {
  // Left alone, MuJoCo prints, writes a log file, and exits on an error. mjData counts warnings.
  static std::once_flag handlers;
  std::call_once(handlers, [] {
    mju_user_error = [](const char* message) { throw EngineFailure(message); };
    mju_user_warning = [](const char* /*message*/) {};
  });

  static std::mutex loading;  // the reader keeps the last model in a global
  const std::scoped_lock lock(loading);
  constexpr const char* name = "robot.xml";
  const auto files = std::make_unique<mjVFS>();  // 2 MB
  mj_defaultVFS(files.get());
  mj_makeEmptyFileVFS(files.get(), name, static_cast<int>(text.size()));
  std::ranges::copy(text, static_cast<char*>(files->filedata[0]));
  std::array<char, 500> message{};
  mjModel* const model = mj_loadXML(name, files.get(), message.data(), message.size());
  mj_deleteVFS(files.get());
  mj_freeLastXML();
  if (model != nullptr) return model;
  throw Error("robot", std::string("MuJoCo cannot simulate it: ") + message.data(),
              "Check its masses and sizes.");
}

mjContact contact_for(const Contact& contact, double friction) {
  mjContact made{};
  made.dist = -contact.depth;
  std::ranges::copy(contact.point, made.pos);
  // Friction is a pyramid, exact along these two directions: the way ahead, and across it.
  const Vector3d& normal = contact.normal;
  const Vector3d hint = std::abs(normal.y()) < 0.9 ? Vector3d::UnitY() : Vector3d::UnitZ();
  const Vector3d along = hint.cross(normal).normalized();
  Eigen::Map<Axes>(made.frame) << normal.transpose(), along.transpose(),
      normal.cross(along).transpose();
  std::ranges::fill(made.friction, std::max(friction, mjMINMU));
  mj_defaultSolRefImp(made.solref, made.solimp);
  made.solref[0] = contact_time;
  made.dim = 3;
  made.geom2 = body_id + contact.link;
  made.efc_address = -1;
  return made;
}

// Each edge of a friction pyramid resists the speed along it, so sliding alone pushes a contact
// apart, and a dragged foot hops. Taking the sliding speed out of what the edges aim for leaves
// Coulomb's law (de Saxcé's correction, with the speed of the step before).
void keep_sliding_contacts_down(mjData& data) {
  for (const mjContact& contact : std::span(data.contact, data.ncon)) {
    const std::ptrdiff_t first = contact.efc_address;
    const Eigen::Map<Eigen::Array4d> speeds(data.efc_vel + first);
    const double damping = data.efc_KBIP[4 * first + 1];
    Eigen::Map<Eigen::Array4d>(data.efc_aref + first) -=
        damping * (speeds.mean() - speeds.minCoeff());
  }
}

}  // namespace

struct Engine::Mujoco {
  std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model;
  std::unique_ptr<mjData, decltype(&mj_deleteData)> data;

  explicit Mujoco(const Robot& robot)
      : model(load(mjcf_of(robot)), mj_deleteModel),
        data(mj_makeData(model.get()), mj_deleteData) {}
};

Engine::Engine(const Robot& robot) : mujoco_(std::make_unique<Mujoco>(robot)) {
  const mjModel& model = *mujoco_->model;
  const std::size_t links = model.nbody - body_id;
  masses_.assign_range(std::span(model.body_mass + body_id, links));
  inertias_.assign_range(std::span(model.body_inertia, 3 * (links + body_id)).last(3 * links));
  rotors_.assign_range(std::span(model.dof_armature, model.nv));
  frames_.resize(links, Eigen::Isometry3d::Identity());
}

Engine::~Engine() = default;

void Engine::reset(std::span<const double> positions, std::span<const double> mass_factors,
                   std::span<const double> inertia_factors) {
  mjModel* const model = mujoco_->model.get();
  mjData* const data = mujoco_->data.get();
  for (std::size_t link = 0; link < masses_.size(); ++link) {
    model->body_mass[body_id + link] = masses_[link] * mass_factors[link];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      model->body_inertia[3 * (body_id + link) + axis] =
          inertias_[3 * link + axis] * inertia_factors[link];
    }
  }
  std::ranges::copy(rotors_, model->dof_armature);
  mj_resetData(model, data);
  mj_setConst(model, data);
  std::ranges::copy(positions, data->qpos);
  place_links();
}

void Engine::place_links() {
  const mjModel* const model = mujoco_->model.get();
  mjData* const data = mujoco_->data.get();
  mj_kinematics(model, data);
  mj_comPos(model, data);
  for (std::size_t link = 0; link < frames_.size(); ++link) {
    frames_[link].linear() = Eigen::Map<const Axes>(data->xmat + 9 * (body_id + link));
    frames_[link].translation() = Vector3d(data->xpos + 3 * (body_id + link));
  }
}

// The stages of mj_forward that this model needs, with our contacts in place of mj_collision.
void Engine::solve(const Loads& loads) {
  mjModel* const model = mujoco_->model.get();
  mjData* const data = mujoco_->data.get();
  std::ranges::copy(loads.rotors, model->dof_armature + body_velocities);
  mj_crb(model, data);
  mj_factorM(model, data);

  data->ncon = 0;
  const auto contacts =
      loads.contacts.first(std::min<std::size_t>(loads.contacts.size(), most_contacts));
  for (const Contact& contact : contacts) {
    const mjContact made = contact_for(contact, loads.friction);
    mj_addContact(model, data, &made);
  }
  mj_makeConstraint(model, data);
  mj_comVel(model, data);
  mj_referenceConstraint(model, data);
  keep_sliding_contacts_down(*data);
  mj_rne(model, data, 0, data->qfrc_bias);

  const Eigen::Isometry3d& body = frames_.front();
  const Vector3d twist = (loads.push_point - body.translation()).cross(loads.push);
  Eigen::Map<Eigen::Vector<double, body_velocities>>(data->qfrc_applied) << loads.push,
      body.linear().transpose() * twist;
  std::ranges::copy(loads.torques, data->qfrc_applied + body_velocities);
  mj_fwdAcceleration(model, data);
  mj_fwdConstraint(model, data);

  for (int i = 0; i < data->ncon; ++i) {
    std::array<double, 6> local{};
    mj_contactForce(model, data, i, local.data());
    contacts[i].force =
        Eigen::Map<const Axes>(data->contact[i].frame).transpose() * Vector3d(local.data());
  }
}

bool Engine::step(const Loads& loads, double seconds) {
  mjModel* const model = mujoco_->model.get();
  mjData* const data = mujoco_->data.get();
  model->opt.timestep = seconds;
  try {
    solve(loads);
    mj_Euler(model, data);
  } catch (const EngineFailure&) {
    return false;
  }
  if (!std::ranges::all_of(velocities(), [](double v) { return std::abs(v) < wildest_speed; }) ||
      std::ranges::any_of(data->warning, &mjWarningStat::number)) {
    return false;
  }
  place_links();
  return true;
}

std::span<const double> Engine::positions() const {
  return {mujoco_->data->qpos, static_cast<std::size_t>(mujoco_->model->nq)};
}

std::span<const double> Engine::velocities() const {
  return {mujoco_->data->qvel, static_cast<std::size_t>(mujoco_->model->nv)};
}

Vector3 Engine::acceleration() const { return from_eigen(Vector3d(mujoco_->data->qacc)); }

Vector3 Engine::centre_of_mass() const { return from_eigen(Vector3d(mujoco_->data->subtree_com)); }

}  // namespace gaitsmith
