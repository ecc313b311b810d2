// Text that is always plain, and that shortens itself instead of widening the window.
#pragma once

#include "ui/theme/theme.h"

#include <QLabel>

#include <optional>

namespace vitrine::ui {

class Label : public QLabel
{
public:
    Label(const QString &text, Type type, Tone tone, QWidget *parent);

    Label *named(const char *name);
    Label *wrapped(int maxLines);
    Label *centred();
    // Draws it as a small outlined tag.
    Label *asPill();
    void setTone(Tone tone);
    void setDot(Tone tone);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int available) const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QMargins padding() const;
    QStringList lines(int available) const;

    Type m_type;
    Tone m_tone;
    std::optional<Tone> m_dot;
    int m_maxLines = 1;
    bool m_isPill = false;
};

} // namespace vitrine::ui
