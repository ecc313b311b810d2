// The first run, in a home folder and an image store of its own; and the images that can be added to that store.
#include "access.h"
#include "core/process.h"
#include "forms.h"
#include "keyring.h"
#include "protocol/settings_types.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QTcpServer>

#include <list>

using namespace vitrine;
using namespace vitrine::test;
using namespace vitrine::ui;

class WelcomeTest : public QObject
{
    Q_OBJECT

    QString file(const QString &name) const { return m_scratch.filePath(name); }
    void open(const Place &place)
    {
        m_desk->window().go({});
        m_desk->window().go(place);
    }
    static QString deadPort()
    {
        QTcpServer taken;
        taken.listen(QHostAddress::LocalHost);
        return "127.0.0.1:" + QString::number(taken.serverPort());
    }

    QTemporaryDir m_scratch;
    std::list<ScopedVariable> m_variables;
    std::unique_ptr<Desk> m_desk;

private slots:
    void initTestCase()
    {
        m_variables.emplace_back("VITRINE_IMAGES", file("images"));
        m_variables.emplace_back("HOME", m_scratch.path());
        m_variables.emplace_back("XDG_CONFIG_HOME", file(".config"));
        m_variables.emplace_back("CLAUDE_CONFIG_DIR", "");
        m_variables.emplace_back("CODEX_HOME", "");
        m_desk = std::make_unique<Desk>();
        m_variables.emplace_back("VITRINE_HOME", QString::fromStdString(m_desk->folder().path()));
        // The engine has no packages, so a build fails at once, and asks nobody else.
        bool isSet = false;
        m_desk->session().perform(operations::patchSettings,
                                  {Json::object({{"debianMirror", m_desk->agent().endpoint().url + "/debian"}})}, this,
                                  [&isSet](bool worked) { isSet = worked; });
        EVENTUALLY(isSet);
    }
    void cleanupTestCase()
    {
        m_desk.reset();
        m_variables.clear();
    }

    void theChecksAreThoseOfTheEnginesMachineNow()
    {
        open({Place::Welcome});
        EVENTUALLY(rowText(*m_desk, "verdict").contains("Boxes can run"));
        QVERIFY(!m_desk->find("check sandbox"));
        m_desk->click("allChecks");
        QVERIFY(rowText(*m_desk, "check sandbox").contains("Passed"));
        clickInRow(*m_desk, "check images", "copyCure");
        QCOMPARE(QApplication::clipboard()->text(), "vitrine image build workstation");
        QCOMPARE(accessProblems(m_desk->window()), QStringList());
        m_desk->click("allChecks");

        const QByteArray settings = contentOf(QString::fromStdString(m_desk->folder().settingsFile()));
        m_desk->writeSettings("{\"maxBoxes\": \"many\"}");
        m_desk->click("checkAgain");
        EVENTUALLY(rowText(*m_desk, "verdict").contains("Boxes cannot run yet"));
        QVERIFY(rowText(*m_desk, "check settings").contains("maxBoxes"));
        m_desk->writeSettings(settings);
    }

    void oneClickConnectsAnAgentAsTheCommandDoes()
    {
        saveFile(file(".claude.json"), "{\r\n  // mine\r\n  \"theme\": \"dark\"\r\n}\r\n");
        QFile::copy(file(".claude.json"), file("by-command.json"));
        clickInRow(*m_desk, "agent claude", "connect");
        EVENTUALLY(rowText(*m_desk, "agent claude").contains("Restart Claude Code"));
        outputOf(QString::fromStdString(*ownProgram("vitrine")),
                 {"connect", "claude", "--install", "--file", file("by-command.json")});
        QVERIFY(contentOf(file(".claude.json")).contains("// mine"));
        QCOMPARE(contentOf(file(".claude.json")), contentOf(file("by-command.json")));

        open({Place::Connect});
        EVENTUALLY(rowText(*m_desk, "agent claude").contains("Connected"));
        QVERIFY(!rowText(*m_desk, "agent codex").contains("Connected"));
    }

    void aConfigurationThatCannotBeReadIsLeftAlone()
    {
        saveFile(file(".cursor/mcp.json"), "{\"mcpServers\": ");
        clickInRow(*m_desk, "agent cursor", "connect");
        EVENTUALLY(rowText(*m_desk, "agent cursor").contains("~/.cursor/mcp.json was left as it is."));
        QCOMPARE(contentOf(file(".cursor/mcp.json")), "{\"mcpServers\": ");
    }

    void anAgentOfARemoteEngineNeverGetsThePersonsToken()
    {
        const Endpoint person = m_desk->session().client().endpoint();
        const ScopedVariable remote("VITRINE_URL", QString::fromStdString(person.url));
        open({Place::Connect});
        QVERIFY(!m_desk->find("runDemo")->isEnabled());
        paste(*m_desk, "agentToken", QString::fromStdString(person.token), Qt::Key_Return);
        EVENTUALLY(m_desk->text("agentTokenProblem").contains("your own token"));
        paste(*m_desk, "agentToken", "nonsense", Qt::Key_Return);
        EVENTUALLY(m_desk->text("agentTokenProblem").contains("does not know"));
        const QByteArray token = QByteArray::fromStdString(m_desk->agent().endpoint().token);
        paste(*m_desk, "agentToken", token + '\n', Qt::Key_Return);
        clickInRow(*m_desk, "agent codex", "connect");
        EVENTUALLY(contentOf(file(".codex/config.toml")).contains(token));
        QVERIFY(m_desk->text("mcpSnippet").contains(token));
    }

    void aBuildShowsItsProgressAndThenWhyItFailed()
    {
        open({Place::Welcome});
        EVENTUALLY(m_desk->text("imageState") == "Not built");
        QStringList states;
        connect(&m_desk->session().inventory(), &Inventory::imagesChanged, m_desk->find("images"),
                [&] { states << m_desk->text("imageState"); });
        clickInRow(*m_desk, "image workstation", "build");
        EVENTUALLY(rowText(*m_desk, "image workstation").contains("could not be built"));
        QVERIFY(states.value(0).endsWith('%'));
        QCOMPARE(m_desk->text("build"), "Try again");
        open({});
    }

    void aDemoThatFailsSaysWhy()
    {
        open({Place::Connect});
        m_desk->click("runDemo");
        EVENTUALLY(m_desk->text("refusalBanner").startsWith("The demo ended early."));
        QVERIFY2(m_desk->text("refusalBanner").contains("workstation"), qPrintable(m_desk->text("refusalBanner")));
    }

    void anArchiveIsImportedBuiltOnAndRemoved()
    {
        QDir().mkpath(file("archive/root/bin"));
        outputOf("sh", {"-ec", R"sh(cd "$0"; cp /bin/busybox root/bin; root/bin/busybox --install -s root/bin
            for link in root/bin/*; do [ ! -L $link ] || ln -sf busybox $link; done; tar -C root -cf layer.tar .
            echo '{"os": "linux", "architecture": "'$(dpkg --print-architecture)'", "rootfs": {"type": "layers",
                   "diff_ids": ["sha256:'$(sha256sum < layer.tar | cut -c-64)'"]}}' > config.json
            echo '[{"Config": "config.json", "Layers": ["layer.tar"], "RepoTags": ["tiny:1"]}]' > manifest.json
            tar -cf '../my image.tar' manifest.json config.json layer.tar)sh",
                        file("archive")});
        open({.kind = Place::Settings, .section = "images"});
        m_desk->click("importImage");
        paste(*m_desk, "path", file("absent.tar"), Qt::Key_Return);
        QVERIFY(m_desk->find("pathProblem"));
        m_desk->click("browse");
        pickFile(*m_desk, file("my image.tar"));
        paste(*m_desk, "name", "tiny");
        QCOMPARE(accessProblems(*m_desk->find("importDialog")), QStringList());
        m_desk->click("confirm");
        EVENTUALLY(rowText(*m_desk, "image tiny").contains("Imported from an archive"));

        saveFile(file("greeter/recipe.json"), R"({"base": "tiny", "network": "offline"})");
        saveFile(file("greeter/setup.sh"), "echo hello > /greeting\n");
        m_desk->click("buildImage");
        paste(*m_desk, "path", "~/greeter", Qt::Key_Return);
        EVENTUALLY(rowText(*m_desk, "image greeter").contains("Built from a recipe, on tiny"));
        const std::string box = m_desk->startBox("Greeter", "greeter");
        COMPARE_TEXT(m_desk->run(box, "cat /greeting").out.value_or(""), "hello\n");

        clickInRow(*m_desk, "image greeter", "delete");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->find("refusalBanner") && m_desk->find("image greeter"));
        VERIFY_OK(m_desk->call(operations::stop, {box}));
        clickInRow(*m_desk, "image greeter", "delete");
        m_desk->click("confirm");
        EVENTUALLY(!m_desk->find("image greeter"));
    }

    void aPullKeepsItsFieldsWhenRefusedAndReportsARegistryThatIsDown()
    {
        m_desk->click("pullImage");
        paste(*m_desk, "name", "pulled");
        paste(*m_desk, "reference", deadPort() + "/not an image", Qt::Key_Return);
        EVENTUALLY(m_desk->find("referenceProblem"));
        QCOMPARE(accessProblems(*m_desk->find("pullDialog")), QStringList());
        paste(*m_desk, "reference", deadPort() + "/app:1", Qt::Key_Return);
        EVENTUALLY(rowText(*m_desk, "image pulled").contains("could not be pulled"));
        clickInRow(*m_desk, "image pulled", "delete");
        EVENTUALLY(!m_desk->find("image pulled"));
    }
};

VITRINE_TEST(WelcomeTest)
#include "welcome_test.moc"
