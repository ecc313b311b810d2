#include "access.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAccessible>
#include <QButtonGroup>
#include <QSet>

#include <algorithm>

namespace vitrine::test {
namespace {

bool isOneOf(const QWidget *widget, std::initializer_list<const char *> classes)
{
    return widget && std::ranges::any_of(classes, [widget](const char *name) { return widget->inherits(name); });
}

// Qt's own parts of a control, which the keys of that control work.
bool isPartOfAnother(const QWidget &widget)
{
    return isOneOf(&widget, {"QScrollBar", "QHeaderView"}) || widget.focusProxy()
           || (isOneOf(widget.parentWidget(), {"QTabBar", "QLineEdit", "QComboBox", "QAbstractSpinBox"})
               && isOneOf(&widget, {"QToolButton", "QLineEdit"}));
}

bool isControl(const QWidget &widget)
{
    if (isPartOfAnother(widget))
        return false;
    return widget.focusPolicy() & Qt::TabFocus || widget.cursor().shape() == Qt::PointingHandCursor
           || isOneOf(&widget, {"QAbstractButton", "QAbstractItemView", "QAbstractSlider", "QAbstractSpinBox",
                                "QComboBox", "QLineEdit", "QPlainTextEdit", "QTextEdit", "QTabBar"});
}

bool hasName(QWidget &widget)
{
    // These two would pass off what is chosen in them as their name.
    if (isOneOf(&widget, {"QComboBox", "QTabBar"}))
        return !widget.accessibleName().isEmpty();
    const QAccessibleInterface *described = QAccessible::queryAccessibleInterface(&widget);
    return described && !described->text(QAccessible::Name).trimmed().isEmpty();
}

QSet<const QWidget *> tabStops(const QWidget &window)
{
    QSet<const QWidget *> stops;
    for (const QWidget *next = window.nextInFocusChain(); next != &window; next = next->nextInFocusChain()) {
        if (next->isVisible() && next->isEnabled() && next->focusPolicy() & Qt::TabFocus)
            stops << next;
    }
    return stops;
}

bool isReached(const QWidget &widget, const QSet<const QWidget *> &stops)
{
    if (stops.contains(&widget))
        return true;
    // The arrow keys go from the button that is on to the others of its group.
    if (const auto *button = qobject_cast<const QAbstractButton *>(&widget)) {
        const QList<QAbstractButton *> peers = button->group() ? button->group()->buttons()
                                               : button->autoExclusive()
                                                   ? button->parentWidget()->findChildren<QAbstractButton *>()
                                                   : QList<QAbstractButton *>();
        return std::ranges::any_of(peers, [&stops](const QWidget *peer) { return stops.contains(peer); });
    }
    // Something that is only clickable needs a stop in it that does the same.
    return widget.focusPolicy() == Qt::NoFocus && !isOneOf(&widget, {"QAbstractItemView"})
           && std::ranges::any_of(stops, [&widget](const QWidget *stop) { return widget.isAncestorOf(stop); });
}

QString pathOf(const QWidget &widget)
{
    QStringList names{widget.metaObject()->className()};
    for (const QWidget *above = &widget; above; above = above->parentWidget()) {
        if (!above->objectName().isEmpty())
            names.prepend(above->objectName());
    }
    return names.join('/');
}

} // namespace

QStringList accessProblems(QWidget &root)
{
    const QSet<const QWidget *> stops = tabStops(*root.window());
    QStringList problems;
    for (QWidget *widget : root.findChildren<QWidget *>()) {
        const bool onlyInherits = !widget->testAttribute(Qt::WA_SetCursor) && widget->focusPolicy() == Qt::NoFocus
                                  && widget->cursor().shape() == Qt::PointingHandCursor;
        if (!widget->isVisible() || widget->window() != root.window() || onlyInherits)
            continue;
        const bool control = isControl(*widget);
        if ((control || widget->inherits("QProgressBar")) && !hasName(*widget))
            problems << pathOf(*widget) + " has no accessible name";
        if (control && widget->isEnabled() && !isReached(*widget, stops))
            problems << pathOf(*widget) + " is out of the keyboard's reach";
    }
    return problems;
}

} // namespace vitrine::test
