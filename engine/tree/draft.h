// A file that gets its name only once it is whole, so that no failure leaves half of it.
#pragma once

#include "core/unique_fd.h"

#include <sys/types.h>

namespace vitrine {

// The messages of its errors are only the reason.
class Draft
{
public:
    // `folder` has to stay open.
    static Result<Draft> create(int folder, mode_t mode);
    Draft(Draft &&other) noexcept;
    Draft &operator=(Draft &&) = delete;
    ~Draft();

    int fd() const { return m_file.get(); }
    Result<void> append(std::string_view bytes) const;
    // Takes the place of whatever has the name, but a folder. A link is replaced, not followed.
    Result<void> commit(const char *name);

private:
    Draft(int folder, UniqueFd file, std::string name);
    bool linkAs(const char *name) const;

    int m_folder;
    UniqueFd m_file;
    std::string m_name; // only where the file system has no nameless files, and on the way to replacing one
};

// A name for something that is about to be renamed.
std::string passingName();

} // namespace vitrine
