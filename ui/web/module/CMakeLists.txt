# Nothing links this. The app opens it when it first shows a web page.
find_package(Qt6 6.4 REQUIRED COMPONENTS Quick WebEngineWidgets)

add_library(vitrine-web MODULE confined_page.cpp engine_view.cpp)
set_target_properties(vitrine-web PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(vitrine-web PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(vitrine-web PRIVATE Qt6::Quick Qt6::WebEngineWidgets)
install(TARGETS vitrine-web DESTINATION libexec/vitrine)
