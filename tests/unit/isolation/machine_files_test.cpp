#include "core/text.h"
#include "isolation/cgroup_layout.h"
#include "isolation/id_space.h"
#include "support/test_registry.h"

using namespace vitrine;

// Reading the files that say what the machine gives this user.
class MachineFilesTest : public QObject
{
    Q_OBJECT

    static std::string shown(const CgroupLayout &layout)
    {
        std::string text;
        for (const CgroupHierarchy &hierarchy : layout)
            text += concat(hierarchy.isV2 ? "v2" : join(hierarchy.controllers, "+"), ' ', hierarchy.folder, ';');
        return text;
    }

private slots:
    void cgroupV2()
    {
        const char *mounts = "24 1 0:22 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n";
        COMPARE_TEXT(shown(parseCgroupLayout("0::/user.slice/a:b.scope\n", mounts)),
                     "v2 /sys/fs/cgroup/user.slice/a:b.scope;");
        COMPARE_TEXT(shown(parseCgroupLayout("0::/../outside\n", mounts)), "");
    }

    void cgroupV1WithSharedAndPartialMounts()
    {
        const CgroupLayout layout =
            parseCgroupLayout("4:cpuset:/\n3:cpu,cpuacct:/\n2:memory:/jobs/7/a\n1:pids:/jobs/77\n",
                              "30 1 0:1 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
                              "31 1 0:2 / /cg/the\\040cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                              "32 1 0:3 /jobs/7 /cg/memory rw - cgroup cgroup rw,memory\n"
                              "33 1 0:4 /jobs/7 /cg/pids rw - cgroup cgroup rw,pids\n");
        COMPARE_TEXT(shown(layout), "cpu+cpuacct /cg/the cpu;memory /cg/memory/a;");
        COMPARE_TEXT(join(limitsMissingFrom(layout), ","), "pids");
    }

    void aSubordinateRangeHasToBeWholeAndSomeoneElses()
    {
        const auto first = [](const char *table) { return findSubordinateRange(table, "ada", 1000).value_or(0); };
        QCOMPARE(first("adam:100000:65536\r\nada:165536:65536\r\n"), 165536U);
        QCOMPARE(first("ada:100000:1000\n1000:300000:100000"), 300000U);
        QCOMPARE(first("ada:0:65536\nada:500:65536\nada:x:65536\nada:4294960000:65536\n"), 0U);
    }
};

VITRINE_TEST(MachineFilesTest)
#include "machine_files_test.moc"
