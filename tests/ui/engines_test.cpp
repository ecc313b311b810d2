// Adding, using and removing a remote engine, over TLS, with its token in a real gnome-keyring.
#include "access.h"
#include "core/process.h"
#include "desk.h"
#include "keyring.h"
#include "ui/engines/engine_dialog.h"
#include "ui/files/file_transfers.h"
#include "ui/markup/delivery.h"
#include "ui/markup/draft.h"

#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QSettings>

using namespace vitrine;
using namespace vitrine::test;

class EnginesTest : public QObject
{
    Q_OBJECT

    QString file(const char *name) const { return m_scratch.filePath(name); }
    Endpoint remote(Role role) const
    {
        return findLocalEngine(DataFolder(file("home").toStdString()), role).valueOr({});
    }
    QString token(Role role) const { return QString::fromStdString(remote(role).token); }
    bool shows(const QString &box) const { return m_desk->rows("boxes").contains(box); }

    void stopRemote()
    {
        m_remote.terminate();
        m_remote.waitForFinished(patienceMs);
    }

    // Each time with a new certificate, which is its own authority.
    void startRemote(const QString &address)
    {
        outputOf("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-subj",
                             "/CN=Test engine", "-addext", "subjectAltName=IP:127.0.0.1", "-out", file("engine.pem"),
                             "-keyout", file("engine.key")});
        const QString images = QString::fromStdString(DataFolder::fromEnvironment()->images());
        m_remote.start("env", {"VITRINE_HOME=" + file("home"), "VITRINE_IMAGES=" + images,
                               QString::fromStdString(ownProgram("vitrine").valueOr({})), "serve", "--listen", address,
                               "--tls-cert", file("engine.pem"), "--tls-key", file("engine.key")});
        EVENTUALLY(!remote(Role::Person).token.empty());
        m_address = QString::fromStdString(remote(Role::Person).url).section("//", 1);
        // By another name, or the app would share the agent's trust, which is in the same process.
        Endpoint asAgent = remote(Role::Agent);
        asAgent.url = "https://localhost:" + m_address.section(':', 1).toStdString();
        m_desk->agent().setEndpoint(asAgent);
    }

    void pick(const QString &entry)
    {
        m_desk->click("engineSwitcher");
        auto *menu = qobject_cast<QMenu *>(m_desk->find("engineMenu"));
        QVERIFY(menu);
        for (QAction *action : menu->actions()) {
            if (action->text() == entry)
                return QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
        QFAIL(qPrintable("The menu has no " + entry));
    }

    void fill(const QString &name, const QString &text)
    {
        EVENTUALLY(m_desk->find(name));
        qobject_cast<QLineEdit *>(m_desk->find(name))->clear();
        m_desk->type(name, text);
    }

    void confirmFingerprint()
    {
        EVENTUALLY(m_desk->find("engineFingerprint"));
        QCOMPARE(m_desk->text("engineFingerprint").toStdString(), remote(Role::Person).trust.fingerprint);
        QVERIFY(!m_desk->find("confirm")->isEnabled());
        QTest::keyClick(m_desk->find("engineConsent"), Qt::Key_Space);
        QCOMPARE(accessProblems(*m_desk->find("engineDialog")), QStringList());
        m_desk->click("confirm");
    }

    QTemporaryDir m_scratch;
    std::optional<Keyring> m_keyring;
    QProcess m_remote;
    QString m_address;
    std::unique_ptr<Desk> m_desk;
    std::string m_box;

private slots:
    void initTestCase()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->startBox("At home");
        m_keyring.emplace();
        startRemote("127.0.0.1:0");
        m_box = m_desk->call(operations::start, {.name = "Far away", .image = "workstation"}).valueOr({}).id;
        QVERIFY(!m_box.empty());
    }

    void cleanupTestCase()
    {
        const bool stopped = bool(m_desk->call(operations::stop, {m_box}));
        stopRemote();
        m_keyring.reset();
        m_desk.reset();
        QSettings().remove("engines");
        QVERIFY(stopped);
    }

    void anAddressIsReadAsPeopleTypeIt()
    {
        COMPARE_TEXT(*ui::engineUrlFrom(" Boxes.example.org:7420/ "), "https://boxes.example.org:7420");
        COMPARE_TEXT(*ui::engineUrlFrom("localhost:7420"), "http://localhost:7420");
        COMPARE_TEXT(*ui::engineUrlFrom("https://example.org/vitrine/mcp"), "https://example.org/vitrine");
        for (const char *wrong : {"", "ftp://example.org", "https://me:secret@example.org", "a b", "example.org/?x"})
            QVERIFY2(!ui::engineUrlFrom(wrong), wrong);
    }

    void anUnencryptedAddressIsQuestionedBeforeAnythingIsSent()
    {
        pick("Add an engine…");
        fill("engineUrl", "http://engine.invalid");
        m_desk->click("confirm");
        QVERIFY(m_desk->text("engineWarning").contains("not encrypted"));
        QVERIFY(!m_desk->find("confirm")->isEnabled());
        m_desk->click("cancel");
        EVENTUALLY(!m_desk->find("engineDialog"));
    }

    void anEngineIsAddedOnceItsCertificateAndTokenAreRight()
    {
        pick("Add an engine…");
        fill("engineUrl", "https://" + m_address);
        m_desk->click("confirm");
        QVERIFY(m_desk->text("engineProblem").contains("Paste the token"));
        fill("engineToken", token(Role::Agent));
        fill("engineTitle", "Build server");
        m_desk->click("confirm");
        confirmFingerprint();
        EVENTUALLY(m_desk->text("engineProblem").contains("agent's token"));
        QVERIFY(m_desk->session().engines().remotes().empty());

        fill("engineToken", token(Role::Person));
        m_desk->click("confirm");
        EVENTUALLY(shows("Far away") && !shows("At home") && !m_desk->find("engineDialog"));
        QVERIFY(m_desk->text("engineState").startsWith("Build server"));
        EVENTUALLY(Keyring::entries().contains(token(Role::Person)));
        QSettings().sync();
        const QString saved = outputOf("cat", {QSettings().fileName()});
        QVERIFY(saved.contains(m_address) && !saved.contains(token(Role::Person)));
    }

    void itsLiveScreenComesOverTls()
    {
        m_desk->openTerminal(m_box, "#204060");
        m_desk->clickRow("boxes", "Far away");
        EVENTUALLY(m_desk->share("screen", QColor(0x20, 0x40, 0x60)) > 0.3);
    }

    void theNextLaunchFindsTheTokenInTheKeychain()
    {
        ui::Session next([](const Done<Endpoint> &done) { done(Error()); });
        EVENTUALLY(next.inventory().find(m_box));
        QCOMPARE(next.engineName(), "Build server");
    }

    void whatIsUnderWayAtASwitchNeverReachesTheNextEngine()
    {
        ui::Session &session = m_desk->session();
        const QString farAway = session.engines().current()->id;
        m_desk->openTab("Terminal");
        EVENTUALLY(m_desk->text("terminalState").startsWith("Your shell"));
        ui::FileTransfers &transfers = ui::FileTransfers::of(session, m_box);
        transfers.upload({file("engine.pem"), file("engine.pem")}, "/work/sent", ui::OnClash::KeepBoth);
        ui::Draft &draft = ui::Draft::of(session, m_box);
        QImage frame(64, 64, QImage::Format_RGB32);
        frame.fill(Qt::white);
        draft.add({}, frame);
        QStringList refusals;
        const QObject listener;
        connect(&session, &ui::Session::refused, &listener,
                [&refusals](const Error &why) { refusals << QString::fromStdString(why.message); });
        ui::sendAsNote(session, m_box);
        session.engines().choose({});

        EVENTUALLY(shows("At home") && !draft.isSending()
                   && transfers.status().kind != ui::FileTransfers::Status::Running);
        // The app's own words: an engine that had been asked would have answered in others.
        QCOMPARE(refusals, QStringList("Nothing was sent, and your draft is kept. This engine has no box "
                                       + QString::fromStdString(m_box) + '.'));
        QCOMPARE(draft.items().size(), 1U);
        QCOMPARE(transfers.status().text, "Uploaded 2 items to /work/sent");
        draft.clear();
        session.engines().choose(farAway);
        EVENTUALLY(shows("Far away"));
    }

    void thePersonSwitchesFromTheSidebarAndFromSettings()
    {
        pick("This computer");
        EVENTUALLY(shows("At home") && !shows("Far away") && m_desk->window().place().boxId.empty());
        m_desk->window().go({.kind = ui::Place::Settings, .section = "engines"});
        m_desk->click("useEngine1");
        EVENTUALLY(shows("Far away") && m_desk->find("useEngine0")
                   && m_desk->text("currentEngineState") == "Connected");
        QCOMPARE(accessProblems(m_desk->window()), QStringList());
    }

    void aLostEngineComesBackButAnotherCertificateHasToBeConfirmed()
    {
        stopRemote();
        EVENTUALLY(m_desk->text("connectionBanner").contains("Trying again"));
        startRemote(m_address);
        EVENTUALLY(m_desk->text("connectionBanner").contains("not trusted"));
        m_desk->click("connectionBannerAction");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("engineWarning").contains("not the certificate that you confirmed"));
        confirmFingerprint();
        EVENTUALLY(!m_desk->find("connectionBanner") && shows("Far away") && !m_desk->find("engineDialog"));
    }

    void aRemovedEngineLeavesNoTokenBehind()
    {
        m_desk->click("removeEngine1");
        m_desk->click("confirm");
        EVENTUALLY(shows("At home") && !m_desk->find("engineName1"));
        EVENTUALLY(Keyring::entries().isEmpty());
    }

    void withoutAKeychainTheTokenLastsUntilTheAppQuits()
    {
        m_keyring.reset();
        const ScopedVariable noBus("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + file("absent"));
        m_desk->click("addEngine");
        fill("engineUrl", "https://" + m_address);
        fill("engineToken", token(Role::Person));
        fill("engineAuthority", file("engine.pem"));
        m_desk->click("confirm");
        EVENTUALLY(shows("Far away") && m_desk->text("refusalBanner").contains("did not take the token"));
        EVENTUALLY(m_desk->text("engineDetail1").endsWith("Private authority"));

        ui::Session next([](const Done<Endpoint> &done) { done(Error()); });
        EVENTUALLY(next.state() == ui::Session::State::Lost);
        QVERIFY(next.problem().code == ErrorCode::Unauthorized);
    }
};

VITRINE_TEST(EnginesTest)
#include "engines_test.moc"
