// The app's line icons: SVG, tinted in a tone of the theme whenever they are painted.
#pragma once

#include "ui/theme/theme.h"

#include <QIcon>

class QPainter;

namespace vitrine::ui {

// clang-format off
enum class Icon {
    Add, Minus, Close, Check, More, Search, Copy, Edit, Trash, Refresh, Undo, Redo,
    Back, Forward, Up, ChevronLeft, ChevronRight, ChevronUp, ChevronDown, External, Upload, Download,
    Play, Pause, Stop, Previous, Next, Record, Microphone, MicrophoneOff, Sound, Mute, Camera,
    FullScreen, LeaveFullScreen, Fit, Phone, Desktop, Pointer, Circle, Arrow, Text,
    File, Folder, Link, Picture, Video, Terminal, Globe, Fork, Box, Key, Lock, Eye, Note, Clipboard, Keyboard, Clock,
    Info, Warning, Error, Success, Blocked,
};
// clang-format on

constexpr int iconSize = 16;

// For a model's DecorationRole, an action or a button. It follows a change of theme.
QIcon icon(Icon which, Tone tone = Tone::Muted);
// As large as fits `rect`, and centred in it.
void drawIcon(QPainter &painter, const QRect &rect, Icon which, Tone tone);

} // namespace vitrine::ui
