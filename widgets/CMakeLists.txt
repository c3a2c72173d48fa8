find_package(OpenGL REQUIRED)
find_package(OpenSceneGraph 3.6 REQUIRED COMPONENTS osgViewer osgGA osgShadow osgUtil)

gaitsmith_sources(sources .)
add_library(gaitsmith_widgets STATIC ${sources})
set_target_properties(gaitsmith_widgets PROPERTIES AUTOMOC ON)
# The views do no numerics, and compile much faster this way.
target_compile_options(gaitsmith_widgets PRIVATE -O1)
target_include_directories(gaitsmith_widgets SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(gaitsmith_widgets
  PUBLIC gaitsmith_core Qt6::Widgets Qt6::OpenGL
  PRIVATE Qt6::Svg OpenGL::GL ${OPENSCENEGRAPH_LIBRARIES})
gaitsmith_embed(gaitsmith_widgets resources/icons/*)
