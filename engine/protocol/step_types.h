// A box's timeline in the API: steps, their pictures, and notes from the person.
#pragma once

#include "protocol/baseline_types.h"

namespace vitrine {

enum class Actor { Agent, Human };
enum class StepKind {
    Start,
    Exec,
    Shot,
    Takeover,
    Review,
    Report,
    Note,
    Stop,
    Procs,
    Sync,
    Pull,
    Get,
    Put,
    Grant,
    Input,
    Wire,
    Snapshot,
    Fork
};
enum class MediaKind { Screenshot, Recording };
enum class AttachmentKind { Picture, Recording };
EnumNames enumNames(Actor);
EnumNames enumNames(AttachmentKind);
EnumNames enumNames(StepKind);
EnumNames enumNames(MediaKind);

struct Media
{
    std::string id; // stays the same while the signed URLs change
    MediaKind kind = MediaKind::Screenshot;
    std::string url;
    std::string thumbnailUrl;
    std::int64_t bytes = 0;
    int width = 0;
    int height = 0;
    double durationSec = 0; // of a recording
    void describe(Fields &f);
};

// A picture that fits a model's limits: an attached picture, or one key frame of a recording.
struct AttachmentImage
{
    std::string url;
    std::optional<double> atSec;
    void describe(Fields &f);
};

// A picture or a recording that the person sent with a report or a note.
struct HumanAttachment
{
    std::string id;
    AttachmentKind kind = AttachmentKind::Picture;
    std::string url;
    std::string contentType;
    std::int64_t bytes = 0;
    int width = 0;
    int height = 0;
    std::optional<double> durationSec;
    std::vector<std::string> labels;
    std::vector<AttachmentImage> images;
    void describe(Fields &f);
};

// Names an upload in a report or a note.
struct AttachmentRef
{
    std::string id;
    std::vector<std::string> labels;
    void describe(Fields &f);
};

struct Step
{
    std::string id;
    Timestamp at;
    StepKind kind = StepKind::Exec;
    Actor actor = Actor::Agent;
    std::string note;
    std::string summary; // the command, or what was said
    std::optional<std::int64_t> ms;
    std::optional<bool> ok; // absent while the step runs
    std::optional<int> exitCode;
    std::string execId;
    std::string bgId;
    std::vector<Media> media;
    std::optional<TestVerdict> tests;         // of a command with baseline: true
    std::vector<HumanAttachment> attachments; // of a report or a note
    std::string lost;                         // what a fault has cost its evidence
    void describe(Fields &f);
};

struct HumanNote
{
    Timestamp at;
    std::string message;
    std::vector<HumanAttachment> attachments;
    // For an answer that came while the agent was not waiting for it: to what, and with which outcome.
    std::string reviewId;
    std::string reportId;
    std::string takeoverId;
    std::string outcome;
    void describe(Fields &f);
};

// The part that every result about one box shares.
struct CarriesNotes
{
    std::vector<HumanNote> fromHuman;
    void describe(Fields &f);
};

struct StepsRequest
{
    std::string id;
    std::string cursor;
    int limit = 100;
    void describe(Fields &f);
};

struct StepPage
{
    std::vector<Step> steps; // newest first
    std::string nextCursor;
    void describe(Fields &f);
};

struct NoteRequest
{
    std::string id;
    std::string message;
    std::vector<AttachmentRef> attachments;
    void describe(Fields &f);
};

// The query of a signed URL.
struct SignedRequest
{
    std::string file;
    std::int64_t expires = 0;
    std::string signature;
    void describe(Fields &f);
};

constexpr std::size_t maxTextBytes = 64 << 10; // of a goal, a note or a message
Field &addBoxId(Fields &f, std::string &id);

} // namespace vitrine
