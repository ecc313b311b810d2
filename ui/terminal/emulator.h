// A terminal without a window: output goes in and becomes cells, and keys and clicks come out as bytes.
#pragma once

#include "ui/terminal/escape_filter.h"
#include "ui/terminal/grid.h"

#include <QObject>

#include <memory>
#include <optional>

class QKeyEvent;
struct VTerm;

namespace vitrine::ui {

class Emulator : public QObject
{
    Q_OBJECT

public:
    enum class CursorShape { Block, Underline, Bar };
    enum class Button { Left = 1, Middle, Right, WheelUp, WheelDown };

    explicit Emulator(QObject *parent = nullptr);
    ~Emulator() override;

    void feed(std::string_view output);
    // In columns and rows, within bounds.
    void resize(QSize size);

    const Grid &grid() const { return m_grid; }
    QPoint cursor() const;
    std::optional<CursorShape> cursorShape() const; // none while it is hidden
    bool wantsMouse() const { return m_wantsMouse; }

    // False for a key that means nothing to a terminal.
    bool press(const QKeyEvent &key);
    void type(const QString &text);
    // Control characters are left out, so that the text cannot end the bracket and go on as keys.
    void paste(const QString &text);
    void moveMouse(QPoint cell, Qt::KeyboardModifiers modifiers);
    void pressMouse(Button button, bool down, Qt::KeyboardModifiers modifiers);
    void setFocused(bool focused);

signals:
    void changed();
    void resized();
    // For the program.
    void input(const QByteArray &bytes);

private:
    struct Callbacks;

    void write(std::string_view safe);
    void flush();

    std::unique_ptr<VTerm, void (*)(VTerm *)> m_vterm;
    EscapeFilter m_filter;
    Grid m_grid;
    Pen m_pen;
    QByteArray m_input;
    std::optional<QPoint> m_lastAtEdge; // the last character, while the next may continue its line
    QPoint m_mainCursor;                // while the alternate screen is on
    CursorShape m_shape = CursorShape::Block;
    bool m_showsCursor = true;
    bool m_wantsMouse = false;
};

} // namespace vitrine::ui
