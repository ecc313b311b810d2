// The app's colours and type, by meaning, in a light and a dark version.
#pragma once

#include <QColor>
#include <QFont>

namespace vitrine::ui {

enum class Tone {
    Window,
    Surface,
    Stage, // behind a box's screen and its pictures
    Border,
    Hover,
    Selection,
    Text,
    Muted,
    Accent,
    OnAccent,
    Good,
    Neutral,
    Attention, // the person has control, or something needs a look
    OnAttention,
    AttentionSurface,
    Bad,
    BadSurface,
};

enum class Type { Body, Medium, Strong, Small, Section, Heading, Title, Code };
enum class Appearance { System, Light, Dark };

QColor color(Tone tone);
QFont font(Type type);

// Gives the application its style, font, icon and colours. Call it once, before the first widget is made.
void installTheme();
Appearance appearance();
// Takes effect at once, and is remembered.
void setAppearance(Appearance chosen);

} // namespace vitrine::ui
