// Waiting for an image to be made, with its progress on standard error.
#pragma once

#include "client/client.h"
#include "protocol/image_types.h"

namespace vitrine::cli {

// On a terminal one line is rewritten. In a log, a line is added for each new stage.
class ProgressLine
{
public:
    ~ProgressLine() { clear(); }

    void show(std::string_view text, std::int64_t stage);
    void clear();

private:
    std::int64_t m_stage = -1;
};

// Returns when the image is ready, or with the reason why it was not made. A recipe's output is shown as it comes.
Result<ImageInfo> awaitImage(Client &client, const std::string &name);
// For a call that was refused with ImageNotReady. With an empty `name`, the image is the one that the refusal names.
Result<void> awaitImageFor(Client &client, const std::string &name, const Error &refusal);

} // namespace vitrine::cli
