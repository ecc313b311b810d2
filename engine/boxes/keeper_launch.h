// Starts the data folder's vitrine-keeper.
#pragma once

#include "core/data_folder.h"
#include "core/process.h"

namespace vitrine {

struct LaunchedKeeper
{
    Child process;
    UniqueFd verdict; // its standard output: see protocol/keeper_messages.h
};

// Under systemd the keeper needs a unit of its own: one with delegated cgroups, which a restart of the engine's unit,
// or closing its terminal, leaves alone. This is the command to put in front of it; empty where there is no such
// systemd.
Command delegatedScopeCommand();

Result<LaunchedKeeper> launchKeeper(const DataFolder &folder, bool inOwnScope);

} // namespace vitrine
