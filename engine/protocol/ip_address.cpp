#include "protocol/ip_address.h"

#include "core/text.h"

#include <algorithm>
#include <arpa/inet.h>

namespace vitrine {
namespace {

constexpr int mappedBits = 96;

struct SpecialRange
{
    IpRange range;
    AddressClass kind;
};

// The first that fits decides.
const std::vector<SpecialRange> &specialRanges()
{
    static const std::vector<SpecialRange> table = [] {
        std::vector<SpecialRange> ranges;
        const auto add = [&ranges](AddressClass kind, std::string_view list) {
            for (const std::string_view text : split(list, ' '))
                ranges.push_back({IpRange::parse(text).value_or(IpRange()), kind});
        };
        add(AddressClass::Host, "0.0.0.0/8 127.0.0.0/8 ::/127");
        // The last is where Azure's machines reach their platform.
        add(AddressClass::LinkLocal, "169.254.0.0/16 fe80::/10 168.63.129.16");
        add(AddressClass::Lan, "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7 fec0::/10");
        add(AddressClass::Reserved, "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 "
                                    "203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 3fff::/20");
        add(AddressClass::Public, "0.0.0.0/0 2000::/3");
        return ranges;
    }();
    return table;
}

std::uint32_t wordAt(const IpAddress &address, std::size_t offset)
{
    std::uint32_t word = 0;
    for (std::size_t i = offset; i < offset + 4; ++i)
        word = (word << 8U) | address.bytes[i];
    return word;
}

std::optional<IpAddress> carriedV4(const IpAddress &address)
{
    if (IpRange{{{0x00, 0x64, 0xFF, 0x9B}}, 96}.contains(address))
        return IpAddress::fromV4(address.v4());
    if (IpRange{{{0x20, 0x02}}, 16}.contains(address))
        return IpAddress::fromV4(wordAt(address, 2));
    return std::nullopt;
}

} // namespace

IpAddress IpAddress::fromV4(std::uint32_t value)
{
    IpAddress address;
    address.bytes[10] = address.bytes[11] = 0xFF;
    for (std::size_t i = 0; i < 4; ++i)
        address.bytes[15 - i] = std::uint8_t(value >> (8 * i));
    return address;
}

std::optional<IpAddress> IpAddress::parse(std::string_view text)
{
    const std::string terminated(text);
    if (terminated.find('\0') != std::string::npos)
        return std::nullopt;
    if (in_addr v4{}; inet_pton(AF_INET, terminated.c_str(), &v4) == 1)
        return fromV4(ntohl(v4.s_addr));
    IpAddress address;
    return inet_pton(AF_INET6, terminated.c_str(), address.bytes.data()) == 1 ? std::optional(address) : std::nullopt;
}

bool IpAddress::isV4() const
{
    return IpRange{fromV4(0), mappedBits}.contains(*this);
}

std::uint32_t IpAddress::v4() const
{
    return wordAt(*this, 12);
}

std::string IpAddress::text() const
{
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    inet_ntop(isV4() ? AF_INET : AF_INET6, bytes.data() + (isV4() ? 12 : 0), buffer.data(), buffer.size());
    return buffer.data();
}

std::optional<IpRange> IpRange::parse(std::string_view text)
{
    const std::size_t slash = text.find('/');
    const std::optional<IpAddress> first = IpAddress::parse(text.substr(0, slash));
    if (!first)
        return std::nullopt;
    if (slash == std::string_view::npos)
        return IpRange{*first};
    const int implied = text.find(':') == std::string_view::npos ? mappedBits : 0;
    const std::int64_t bits = parseInteger(text.substr(slash + 1)).value_or(-1);
    if (bits < 0 || bits > 128 - implied)
        return std::nullopt;
    return IpRange{*first, implied + int(bits)};
}

bool IpRange::contains(const IpAddress &address) const
{
    const auto whole = std::size_t(bits / 8);
    if (!std::equal(first.bytes.begin(), first.bytes.begin() + whole, address.bytes.begin()))
        return false;
    return bits % 8 == 0 || (unsigned(first.bytes[whole] ^ address.bytes[whole]) >> unsigned(8 - bits % 8)) == 0;
}

AddressClass classify(const IpAddress &address, const HostRanges &host)
{
    const auto holdsIt = [&address](const IpRange &range) { return range.contains(address); };
    if (std::ranges::any_of(host.own, holdsIt))
        return AddressClass::Host;
    const std::vector<SpecialRange> &table = specialRanges();
    const auto special =
        std::find_if(table.begin(), table.end(), [&](const SpecialRange &row) { return row.range.contains(address); });
    const std::optional<IpAddress> carried = carriedV4(address);
    const AddressClass kind = carried                  ? classify(*carried, host)
                              : special == table.end() ? AddressClass::Reserved
                                                       : special->kind;
    return kind == AddressClass::Public && std::ranges::any_of(host.neighbours, holdsIt) ? AddressClass::Lan : kind;
}

std::string_view describeClass(AddressClass kind)
{
    static constexpr std::string_view texts[] = {"a public address", "an address of the host",
                                                 "an address of a private network", "a link-local address",
                                                 "a reserved address"};
    return texts[std::size_t(kind)];
}

} // namespace vitrine
