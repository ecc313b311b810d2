// A form that stays open, with all that was typed, until the engine has accepted it.
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/form_dialog.h"

namespace vitrine::ui {

class Banner;
class CheckedField;

class RequestDialog : public FormDialog
{
public:
    RequestDialog(Session &session, const QString &title, const QString &explanation, const QString &action,
                  const char *name, QWidget *parent);

    void accept() final;

protected:
    // Checks the fields, and either refuses one or begins the request.
    virtual void submit() = 0;

    // `name` is also the argument's, by which the engine's refusal finds its way to the field.
    CheckedField *addLine(const QString &caption, const QString &placeholder, const char *name,
                          QWidget *beside = nullptr);
    // Refuses the field if it is blank.
    static bool require(CheckedField *field);

    template<class Arguments, class Returns>
    void send(const Signature<Arguments, Returns> &operation, const std::type_identity_t<Arguments> &arguments)
    {
        begin();
        m_session.client().call(operation, arguments, this, [this](const Result<Returns> &answer) {
            finish(answer ? Result<void>() : answer.error());
        });
    }
    void begin();
    void finish(const Result<void> &outcome);
    // The field that an error is about, or null.
    virtual CheckedField *blame(const Error &error) const;

    Session &session() const { return m_session; }

private:
    Session &m_session;
    Banner *m_problem;
    bool m_isBusy = false;
};

} // namespace vitrine::ui
