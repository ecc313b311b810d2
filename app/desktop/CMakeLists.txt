file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(vitrine-desktop ${sources})
target_link_libraries(vitrine-desktop PRIVATE vitrine_ui vitrine_server)
install(TARGETS vitrine-desktop)
