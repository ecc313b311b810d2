#include "core/text.h"
#include "isolation/id_space.h"
#include "keeper/plans.h"
#include "support/test_registry.h"

using namespace vitrine;
using namespace vitrine::keeper;

class PlansTest : public QObject
{
    Q_OBJECT

    static std::string sourcesOf(const SandboxSpec &spec, MountStep::Kind kind)
    {
        std::vector<std::string> sources;
        for (const MountStep &step : spec.mounts.steps) {
            if (step.kind == kind)
                sources.push_back(step.detail);
        }
        return join(sources, " ");
    }

    const BoxSpec m_box{{"box-1"}, "/images/x", {1, 512, 100}};

private slots:
    void aBoxGetsNothingOfTheHostButItsWorkAndHarmlessDevices()
    {
        const SandboxSpec spec = boxPlan(m_box, "/data/box-1", {});
        COMPARE_TEXT(sourcesOf(spec, MountStep::Bind), "/data/box-1/work /data/box-1/work");
        COMPARE_TEXT(sourcesOf(spec, MountStep::BindReadOnly), "");
        COMPARE_TEXT(sourcesOf(spec, MountStep::Device),
                     "/dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty");
        QVERIFY(spec.hasBoxIds);
    }

    void aScreenCanWriteNothingOfTheHostAndHasAnIdThatNoBoxHas()
    {
        const SandboxSpec spec = screenPlan(m_box);
        COMPARE_TEXT(sourcesOf(spec, MountStep::Bind), "");
        QVERIFY(!spec.mounts.root && !spec.hasBoxIds);
        QVERIFY(spec.user >= boxRootId + boxIdCount);
    }
};

VITRINE_TEST(PlansTest)
#include "plans_test.moc"
