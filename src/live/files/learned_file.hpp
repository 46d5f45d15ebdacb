#pragma once

#include "control/binding.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// Keeps the learned controls and their file in step, both ways. Engine thread only.
class LearnedFile {
public:
    explicit LearnedFile(Disk& disk);

    /// For a start by hand. A damaged file is set aside. It waits for the disk.
    static Mapping loadAtStart(Log& log);

    void save(const Mapping& learned);
    /// Once a frame. Gives what the file holds when it has been saved, unless something has been learned since.
    std::optional<Mapping> takeReloaded();

private:
    struct Reading {
        Mapping learned;
        Saver::Ticket savedBefore = 0;
    };

    Disk& disk_;
    FileWatcher::Watch watch_;
    Saver::Ticket lastChange_ = 0;
    Mailbox<Reading> readings_{0};
    WorkerPool reader_;
};

}  // namespace pvj
