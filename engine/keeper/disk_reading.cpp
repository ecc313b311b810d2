#include "keeper/disk_reading.h"

#include "core/files.h"
#include "core/text.h"
#include "layers/tree_size.h"

#include <linux/magic.h>
#include <map>
#include <set>
#include <sys/vfs.h>

namespace vitrine::keeper {
namespace {

struct Process
{
    int parent = 0;
    ProcessFamily own; // the kernel adds the children that it has waited for
};

std::optional<Process> readProcess(int proc, const std::string &pid)
{
    // "pid (name) state parent ...", where the name may hold anything.
    const std::string status = readFile(pid + "/stat", proc).valueOr("");
    const std::vector<std::string_view> fields = split(std::string_view(status).substr(status.rfind(')') + 1), ' ');
    if (fields.size() < 15)
        return std::nullopt;
    Process process{int(parseInteger(fields[1]).value_or(0))};
    for (const int time : {11, 12, 13, 14})
        process.own.cpuTicks += parseInteger(fields[time]).value_or(0);
    constexpr std::string_view key = "write_bytes: ";
    const std::string counters = readFile(pid + "/io", proc).valueOr("");
    for (const std::string_view line : split(counters, '\n')) {
        if (line.starts_with(key))
            process.own.writtenBytes = parseInteger(line.substr(key.size())).value_or(0);
    }
    return process;
}

class DeletedFiles
{
public:
    explicit DeletedFiles(const std::string &boxFolder)
    {
        struct stat status = {};
        m_device = stat(boxFolder.c_str(), &status) == 0 ? status.st_dev : 0;
    }

    void addThoseOf(int proc, const std::string &pid)
    {
        const Result<UniqueFd> folder = openFile(pid + "/fd", O_RDONLY | O_DIRECTORY, 0, proc);
        for (const std::string &fd : folder ? listFolder(".", folder->get()).valueOr({}) : std::vector<std::string>()) {
            struct stat status = {};
            if (fstatat(folder->get(), fd.c_str(), &status, 0) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 0
                && m_seen.emplace(status.st_dev, status.st_ino).second && isOnDisk(status, folder->get(), fd))
                m_bytes += chargeFor(status);
        }
    }

    std::int64_t bytes() const { return m_bytes; }

private:
    // The others are memory, which has a limit of its own.
    bool isOnDisk(const struct stat &status, int folder, const std::string &fd) const
    {
        struct statfs system = {};
        return status.st_dev == m_device
               || (statfs(concat(pathOfFd(folder), '/', fd).c_str(), &system) == 0 && system.f_type != TMPFS_MAGIC
                   && system.f_type != HUGETLBFS_MAGIC);
    }

    dev_t m_device = 0;
    std::set<std::pair<dev_t, ino_t>> m_seen;
    std::int64_t m_bytes = 0;
};

std::vector<ProcessFamily> familiesOf(const std::map<int, Process> &processes)
{
    std::multimap<int, int> children;
    for (const auto &[pid, process] : processes)
        children.emplace(process.parent, pid);
    std::vector<ProcessFamily> families;
    while (const auto head = children.extract(1)) {
        ProcessFamily &family = families.emplace_back(ProcessFamily{head.mapped()});
        for (std::vector<int> pending{family.pid}; !pending.empty();) {
            const int pid = pending.back();
            pending.pop_back();
            family.writtenBytes += processes.at(pid).own.writtenBytes;
            family.cpuTicks += processes.at(pid).own.cpuTicks;
            while (const auto child = children.extract(pid))
                pending.push_back(child.mapped());
        }
    }
    return families;
}

} // namespace

void ProcessFamily::describe(Fields &f)
{
    f.add("pid", pid);
    f.add("writtenBytes", writtenBytes);
    f.add("cpuTicks", cpuTicks);
}

void DiskReading::describe(Fields &f)
{
    f.add("bytes", bytes);
    f.add("isWhole", isWhole);
    f.add("families", families);
}

DiskReading readDisk(const std::string &boxFolder, pid_t firstProcess)
{
    const TreeSize size = measureTree(boxFolder);
    // The box's own /proc, which it can neither unmount nor move.
    const Result<UniqueFd> proc =
        openFile(concat("/proc/", firstProcess, "/root/proc"), O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (!proc)
        return {size.bytes, size.isWhole};
    DeletedFiles deleted(boxFolder);
    std::map<int, Process> processes;
    for (const std::string &name : listFolder(".", proc->get()).valueOr({})) {
        // What boxd holds is commands' output, which it bounds itself and which nobody in the box could delete.
        const std::int64_t pid = parseInteger(name).value_or(0);
        if (const std::optional<Process> process = pid > 1 ? readProcess(proc->get(), name) : std::nullopt) {
            processes[int(pid)] = *process;
            deleted.addThoseOf(proc->get(), name);
        }
    }
    return {size.bytes + deleted.bytes(), size.isWhole, familiesOf(processes)};
}

} // namespace vitrine::keeper
