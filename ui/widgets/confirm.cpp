#include "ui/widgets/confirm.h"

#include "ui/theme/style.h"

#include <QPushButton>

namespace vitrine::ui {

FormDialog *confirm(const QString &title, const QString &explanation, const QString &action, QWidget *parent,
                    std::function<void()> confirmed)
{
    auto *dialog = new FormDialog(title, explanation, action, parent);
    dialog->setObjectName("confirmDialog");
    setButtonKind(dialog->actionButton(), ButtonKind::Danger);
    dialog->actionButton()->setAutoDefault(true);
    dialog->cancelButton()->setDefault(true);
    dialog->cancelButton()->setFocus();
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(confirmed));
    dialog->open();
    return dialog;
}

} // namespace vitrine::ui
