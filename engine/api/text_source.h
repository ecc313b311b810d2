// A download whose content is at hand.
#pragma once

#include "api/operation.h"

namespace vitrine {

inline Download downloadOf(std::string contentType, std::string content)
{
    struct TextSource : ByteSource
    {
        void read(Done<std::string> done) override { done(std::exchange(text, {})); }
        std::string text;
    };
    const auto source = std::make_shared<TextSource>();
    source->text = std::move(content);
    return {std::move(contentType), std::int64_t(source->text.size()), source};
}

} // namespace vitrine
