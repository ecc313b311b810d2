// A program's report, and the still pictures that go into it.
#pragma once

#include "codec/av.h"
#include "protocol/codec_messages.h"

namespace vitrine::codec {

struct Outcome
{
    Report report;
    std::string payload;

    Result<void> addPng(const AVFrame &frame);
    Result<void> addThumbnail(const AVFrame &frame);
    // A PNG if that is small enough, else a JPEG, and only then fewer pixels than a model can take.
    Result<void> addForModel(const AVFrame &frame, double atSec);
};

} // namespace vitrine::codec
