#include "protocol/codec_messages.h"

namespace vitrine::codec {

void Conversion::describe(Fields &f)
{
    f.add("frames", frames).range(0, 32);
    f.add("png", png);
    f.add("thumbnail", thumbnail);
}

EnumNames enumNames(PartKind)
{
    static constexpr std::string_view names[] = {"thumbnail", "png", "modelPng", "modelJpeg"};
    return names;
}

void Part::describe(Fields &f)
{
    f.add("kind", kind);
    f.add("bytes", bytes).range(1, 1 << 30);
    f.add("width", width).range(1, 1 << 16);
    f.add("height", height).range(1, 1 << 16);
    f.add("atSec", atSec);
}

void Report::describe(Fields &f)
{
    f.add("mimeType", mimeType).maxBytes(32);
    f.add("width", width).range(1, 1 << 16);
    f.add("height", height).range(1, 1 << 16);
    f.add("durationSec", durationSec).range(0, 1e9);
    f.add("cutShort", cutShort).maxBytes(500);
    f.add("parts", parts);
}

} // namespace vitrine::codec
