# The window and its pages. They know the engine only through its API, so this links the client and nothing below it.
find_package(Qt6 6.4 REQUIRED COMPONENTS Svg)
pkg_check_modules(VncClient REQUIRED IMPORTED_TARGET libvncclient)

vitrine_library(ui . vitrine_client Qt6::Widgets Qt6::Network)
target_link_libraries(vitrine_ui PRIVATE Qt6::DBus Qt6::Svg Qt6::WebSockets PkgConfig::VncClient)
target_include_directories(vitrine_ui PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(vitrine_ui PROPERTIES AUTOMOC ON)
qt_add_resources(vitrine_ui icons BASE ../resources FILES ../resources/icons/vitrine.svg PREFIX /)
include(../translations/translations.cmake)
