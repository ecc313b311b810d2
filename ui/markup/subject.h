// What the person can mark and record: a box's screen, or its web page.
#pragma once

#include "ui/markup/recording_writer.h"

#include <functional>
#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

struct Subject
{
    QWidget *card = nullptr;
    int barHeight = 0;            // of what the card has above its picture
    std::function<Scene()> scene; // its frame is null while there is nothing to see
};

// The live screen, or its last picture while the box is frozen.
Subject screenSubject(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
