#include "ui/widgets/icon_button.h"

#include "ui/text/plain.h"
#include "ui/widgets/controls.h"

#include <QVariant>

namespace vitrine::ui {

QPushButton *iconButton(Icon which, const QString &label, const char *name, QWidget *parent, ButtonKind kind)
{
    QPushButton *made = button({}, name, parent, kind);
    made->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setIconButton(made, which, label);
    return made;
}

void setIconButton(QPushButton *button, Icon which, const QString &label)
{
    withIcon(button, which);
    button->setAccessibleName(label);
    button->setToolTip(plainToolTip(label));
}

QPushButton *withIcon(QPushButton *button, Icon which)
{
    button->setProperty(buttonIconProperty, int(which));
    button->setIcon(icon(which, Tone::Text));
    return button;
}

} // namespace vitrine::ui
