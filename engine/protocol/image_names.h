// The names of images: references to registries, the one spelling that the store uses, and the folder for each.
#pragma once

#include "core/result.h"

namespace vitrine {

struct ImageReference
{
    std::string registry; // with its port
    std::string repository;
    std::string tag;    // "latest" if neither it nor a digest was given
    std::string digest; // "sha256:..."

    // In Docker's syntax, with or without "docker://".
    static Result<ImageReference> parse(std::string_view text);
    // Leaves out what parse() would fill in.
    std::string shortest() const;
    bool isOnLoopback() const;
};

// "sha256:" or "sha512:", and the hash in hexadecimal. Such a text is safe in a path.
bool isDigest(std::string_view text);
std::string_view hexOf(std::string_view digest);

// The same for "debian", "debian:latest" and "docker.io/library/debian".
Result<std::string> imageName(std::string_view text);
// "my-app" for "My App.tar.gz". Empty if nothing is left.
std::string nameFromFile(std::string_view fileName);

// A name from imageName() as one part of a path, and back.
std::string folderNameOf(std::string name);
std::string nameOfFolder(std::string folder);

} // namespace vitrine
