// The engine's parts, each given the ones that it needs. They are built from top to bottom.
#pragma once

#include "api/event_feed.h"
#include "boxes/agent_sessions.h"
#include "boxes/idle_watch.h"
#include "boxes/retention.h"
#include "core/workers.h"
#include "exec/commands.h"
#include "files/transfers.h"
#include "images/image_store.h"
#include "review/attachment_store.h"
#include "review/reviews.h"
#include "secrets/grants.h"
#include "store/database.h"

namespace vitrine {

struct Services
{
    EventLoop &loop;
    DataFolder folder;
    Settings settings;
    std::unique_ptr<Workers> workers;
    std::unique_ptr<Database> database;
    Links links;

    ServedFiles files{loop, *workers, folder, links};
    Transcoder transcoder{loop};
    ImageStore images{loop, folder.images(), settings.debianMirror};
    KeeperLink keeper{loop, folder};
    Boxes boxes{loop, folder, *database, links, files};
    Timeline timeline{loop.clock(), *database, boxes, files, links};
    LifeCycle lifeCycle{loop.clock(), settings, *database, images, keeper, boxes, timeline};
    Vault vault{loop, *workers, folder, settings, *database};
    Grants grants{vault, lifeCycle, boxes, timeline};
    RecordMasking masking{vault, boxes};
    Screens screens{loop, keeper, boxes, timeline, files};
    StepCapture capture{loop, lifeCycle, boxes, timeline, screens, files, transcoder};
    Comparisons comparisons{settings, *workers, *database, boxes};
    Commands commands{settings, boxes, timeline, capture, files, masking, comparisons};
    Transfers transfers{loop, settings, *workers, folder, boxes, lifeCycle, timeline, files, masking};
    TakeoverRequests takeoverRequests{loop, *database, links, boxes, timeline};
    Takeovers takeovers{loop, settings, lifeCycle, boxes, timeline, screens, capture, takeoverRequests};
    AttachmentStore attachments{loop.clock(), settings, *workers, folder, *database, links, timeline, transcoder};
    Observations observations{*database, transfers, files};
    Reviews reviews{loop, *database, lifeCycle, boxes, timeline, screens, takeovers, observations, files, links};
    AgentSessions agents{loop, boxes};
    IdleWatch idle{loop,
                   settings,
                   keeper,
                   boxes,
                   timeline,
                   lifeCycle,
                   [this](const Box &box) { return capture.isRecording(box); }};
    Retention retention{loop, settings, *workers, folder, *database, boxes, timeline};
    EventFeed events{loop, [this] { return subscribeEvents(); }};

    std::vector<Registration> subscribeEvents();
};

} // namespace vitrine
