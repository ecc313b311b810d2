// Tables and trees in the theme's style.
#pragma once

#include <QString>

class QTreeView;

namespace vitrine::ui {

// A model's role for the colour of a cell's text: int(Tone). Unlike a brush, it follows a change of theme.
constexpr int toneRole = Qt::UserRole + 900;
// And for its type: int(Type).
constexpr int typeRole = Qt::UserRole + 901;

// Frameless and see-through, for a card, with whole rows selected and Tab leaving it. Text stays plain, and a cell
// that is shortened has a tooltip. It is flat; a tree turns setRootIsDecorated() on again. `activated` comes from a
// double click or Enter.
void prepareTable(QTreeView *view, const QString &accessibleName, const char *name);
// After setModel(): `column` takes the room that the others leave.
void stretchColumn(QTreeView *view, int column);

} // namespace vitrine::ui
