#pragma once

#include <sys/types.h>

#include <set>
#include <string>
#include <vector>

namespace pvj {

/// One run of the show as a child of the supervisor, from its start to its end.
class SupervisedRun {
public:
    /// The last snapshot, as the lines that the show sent. The supervisor never parses them.
    struct Kept {
        std::string setup, state;
    };
    struct Outcome {
        bool hasExited = false;  ///< By itself, and not by a signal.
        int exitStatus = 0;
        bool hasDrawn = false;
        bool hasFrozen = false;
        bool suspectsHardware = false;   ///< It failed by itself while a graphics card may have been decoding clips.
        std::set<std::string> suspects;  ///< The tags of the sources that may have ended the run.
    };

    /// Starts this program again with the same arguments. `kept` goes to it, and is then kept up to date. Throws
    /// Failure.
    SupervisedRun(Kept& kept, const std::vector<std::string>& banned);
    ~SupervisedRun();
    SupervisedRun(const SupervisedRun&) = delete;
    SupervisedRun& operator=(const SupervisedRun&) = delete;

    /// Ends a show that has frozen, and passes a request to stop on to it.
    Outcome waitForEnd();

private:
    void exchangeLines();
    void takeReport(const std::string& line);
    void suspectShaders(int status);
    void takeSnapshotLine(std::string line);

    Kept& kept_;
    pid_t child_ = 0;
    int pipe_ = -1, socket_ = -1;
    std::string unsent_, reports_, snapshots_;  ///< The last two hold a line that is not whole yet.
    std::string nextSetup_;                     ///< It counts once its first state has come.
    double silentSeconds_ = 0;
    std::multiset<std::string> decoding_, drawing_;  ///< Tags.
    std::string crashedThread_;
    bool usesHardware_ = false;
    Outcome outcome_;
};

}  // namespace pvj
