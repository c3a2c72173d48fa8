#include "widgets/viewport/shading.h"

#include <array>
#include <string>
#include <utility>

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Geometry>
#include <osg/Program>

namespace gaitsmith {

void shade(osg::Node& node, Pass pass, const char* vertex_source, const char* fragment_source) {
  const std::string version = "#version 120\n";
  auto* program = new osg::Program;
  program->addShader(new osg::Shader(osg::Shader::VERTEX, version + vertex_source));
  program->addShader(new osg::Shader(osg::Shader::FRAGMENT, version + fragment_source));

  osg::StateSet* state = node.getOrCreateStateSet();
  state->setAttribute(program);
  state->setRenderBinDetails(std::to_underlying(pass), "RenderBin");
  const bool solid = pass == Pass::relief || pass == Pass::robot;
  state->setMode(GL_DEPTH_TEST, solid || pass == Pass::in_air ? 1 : 0);
  state->setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, solid));
  if (pass != Pass::texture && !solid) {
    // The picture's own alpha stays 1, as its image format requires.
    state->setAttributeAndModes(
        new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA));
  }
}

osg::Geometry* new_geometry() {
  auto* geometry = new osg::Geometry;
  geometry->setUseDisplayList(false);
  geometry->setUseVertexBufferObjects(true);
  geometry->setCullingActive(false);
  return geometry;
}

osg::Geometry* new_square() {
  const std::array<osg::Vec3f, 4> corners{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
  osg::Geometry* square = new_geometry();
  square->setVertexArray(new osg::Vec3Array(corners.size(), corners.data()));
  square->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_FAN, 0, corners.size()));
  return square;
}

}  // namespace gaitsmith
