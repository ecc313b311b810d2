// The card that shows the file that is selected: its text or its picture.
#pragma once

#include "protocol/folder_types.h"
#include "ui/widgets/surfaces.h"

#include <QPointer>
#include <QTimer>

#include <memory>
#include <string>

class QNetworkAccessManager;
class QNetworkReply;
class QPlainTextEdit;

namespace vitrine::ui {

class Label;
class Session;
class StateView;
struct PreviewContent;

class FilePreview : public Card
{
public:
    FilePreview(Session &session, std::string boxId, QWidget *parent);

    // Nothing is fetched again for a file that has not changed.
    void showEntry(const std::string &path, const FolderEntry &entry);
    void showNothing();

private:
    class Canvas;

    void forget();
    void fetch();
    void decode(const QByteArray &bytes, bool isWhole);
    void showContent(const PreviewContent &content);

    Session &m_session;
    std::string m_boxId;
    std::string m_path;
    FolderEntry m_entry;
    Label *m_name;
    Label *m_facts;
    QPlainTextEdit *m_text;
    Canvas *m_canvas;
    StateView *m_state;
    QNetworkAccessManager *m_network;
    QPointer<QNetworkReply> m_reply;
    std::unique_ptr<QObject> m_request; // what belongs to an earlier file ends with this
    QTimer m_resting;
};

} // namespace vitrine::ui
