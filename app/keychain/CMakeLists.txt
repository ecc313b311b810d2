find_package(Qt6Keychain REQUIRED)

add_executable(vitrine-keychain main.cpp)
target_link_libraries(vitrine-keychain PRIVATE vitrine_protocol Qt6::Core qt6keychain)
install(TARGETS vitrine-keychain DESTINATION libexec/vitrine)
