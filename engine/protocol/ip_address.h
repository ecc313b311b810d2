// IP addresses and ranges as values, and which of them belong to the public internet.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vitrine {

// An IPv4 address is held in its mapped form, so ::ffff:10.0.0.1 and 10.0.0.1 are one value.
struct IpAddress
{
    std::array<std::uint8_t, 16> bytes{};

    static IpAddress fromV4(std::uint32_t value);
    // Dotted decimal, or IPv6 without brackets.
    static std::optional<IpAddress> parse(std::string_view text);

    bool isV4() const;
    std::uint32_t v4() const; // the last four bytes
    std::string text() const;
    bool operator==(const IpAddress &) const = default;
};

struct IpRange
{
    IpAddress first;
    int bits = 128; // of all 128, for IPv4 too

    // An address, or ADDRESS/BITS.
    static std::optional<IpRange> parse(std::string_view text);
    bool contains(const IpAddress &address) const;
};

enum class AddressClass { Public, Host, Lan, LinkLocal, Reserved };

// What is not public on one machine, wherever it lies in the address space.
struct HostRanges
{
    std::vector<IpRange> own;
    std::vector<IpRange> neighbours;
};

// An address that carries an IPv4 one (NAT64, 6to4) has that one's class.
AddressClass classify(const IpAddress &address, const HostRanges &host);
// "an address of this machine"
std::string_view describeClass(AddressClass kind);

} // namespace vitrine
