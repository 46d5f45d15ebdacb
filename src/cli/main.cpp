#include <CLI/CLI.hpp>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"

namespace pvj {
namespace {

void addOscOptions(CLI::App& command, OscOptions& options) {
    command.add_option("--osc", options.port, "UDP port for OSC (default 8000)")
        ->type_name("PORT")
        ->check(CLI::Range(1, 65535).description(""));
    CLI::Option* lan = command.add_flag("--lan", options.lan, "Accept OSC from other machines, such as a tablet");
    command.add_option("--allow", options.allowed, "With --lan, accept only this address or network; repeatable")
        ->type_name("IP[/BITS]")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->needs(lan);
}

CLI::App* addPlay(CLI::App& app, PlayOptions& options) {
    CLI::App* command = app.add_subcommand("play", "Play a show");
    command
        ->add_option("SET", options.set,
                     "A set file, a shipped set's name, or a folder of pictures (default: the demo)")
        ->type_name("");
    CLI::Option* monitor = command
                               ->add_option("--monitor", options.monitor,
                                            "Go fullscreen there (default: the first monitor that is not the primary)")
                               ->type_name("NAME|N");
    addSize(*command, "--window", "Play in a window instead", [&options](Size size) {
        options.window = size;
    })->excludes(monitor);
    command->add_option("--venue", options.venue, "Projector and room settings")->type_name("FILE");
    command->add_option("--record", options.record, "Log the performance as a take, for `render --take`")
        ->type_name("FILE");
    command->add_flag("--share", options.share, "Offer the picture to OBS and others as a PipeWire video source");
    CLI::Option* stream =
        command->add_option("--stream", options.stream, "Send the picture to an srt://, rtmp:// or rtmps:// address")
            ->type_name("URL")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    command
        ->add_option_function<std::string>(
            "--stream-file", [&options](const std::string& file) { options.streamFile = file; },
            "The same, with the address in a file, which keeps its key out of the command line")
        ->type_name("FILE")
        ->excludes(stream);
    command->add_flag("--remote", options.remote,
                      "Serve the remote for phones, and OSCQuery. It prints a code to scan");
    command->add_flag("--supervise", options.supervise, "Restart the show if it crashes or freezes");
    command->add_flag("--welcome", options.welcomes,
                      "With no SET, play the last set and show the list of sets, as the desktop's icon does");
    command->add_flag("--no-panel", options.noPanel, "No control panel");
    command->add_flag("--fixed-resolution", options.fixedResolution,
                      "Never lower the render scale to keep the frame rate");
    addOscOptions(*command, options.osc);
    command
        ->add_option("--osc-feedback", options.feedbackPort,
                     "Where on a client's machine feedback goes (default 9000; 0 for none)")
        ->type_name("PORT")
        ->check(CLI::Range(0, 65535).description(""));
    command
        ->add_option("--audio-input", options.audio, "Listen to that one of `list audio`, and give a stream its sound")
        ->type_name("NAME");
    command->add_option("--ableton-host", options.abletonHost, "Where Ableton Live runs (default: this machine)")
        ->type_name("IP");
    command->add_option("--ableton-port", options.abletonPort, "AbletonOSC's port (default 11000)")
        ->type_name("PORT")
        ->check(CLI::Range(1, 65535).description(""));
    command->add_option("--ableton-reply-port", options.abletonReplyPort, "The port that it answers to (default 11001)")
        ->type_name("PORT")
        ->check(CLI::Range(1, 65535).description(""));
    command->add_option("--mapping", options.mappings, "One more mapping; repeatable")
        ->type_name("NAME|FILE")
        ->allow_extra_args(false);
    addOverrides(*command, options.overrides);
    return command;
}

CLI::App* addRender(CLI::App& app, RenderOptions& options) {
    CLI::App* command = app.add_subcommand("render", "Draw a show to a file, with no display");
    command->add_option("SET", options.set, "A set file, a shipped set's name, or a folder of pictures")->type_name("");
    command->add_option("--out", options.out, "A still (.png) or a clip (.mp4, .mov, .webm)")
        ->type_name("FILE")
        ->required();
    addSize(*command, "--size", "Default 1920x1080", [&options](Size size) { options.size = size; });
    command->add_option("--time", options.time, "How far into the show (default 0)")
        ->type_name("SECONDS")
        ->check(finiteBetween(-1e10, 1e10));
    command->add_option("--duration", options.duration, "Length of a clip (default: all of the take, or of the audio)")
        ->type_name("SECONDS")
        ->check(finiteBetween(0.001, 1e6));
    command->add_option("--fps", options.fps, "Frames a second of a clip (default 60)")
        ->type_name("N")
        ->check(finiteBetween(1, 1000));
    CLI::Option* audio = command->add_option("--audio", options.audio, "Music to follow, which becomes the soundtrack")
                             ->type_name("FILE");
    command
        ->add_option("--audio-start", options.audioStart,
                     "The moment of that file at which the clip starts (default: --time)")
        ->type_name("SECONDS")
        ->check(finiteBetween(0, 1e6))
        ->needs(audio);
    command
        ->add_flag("--as-live", options.hearsAsLive,
                   "Hear that file as `play` would, knowing nothing of what is to come")
        ->needs(audio);
    command->add_flag("--progress", options.reportsProgress,
                      "In place of the bar, print the frames done and the frames in all, for another program");
    CLI::Option* venue = command->add_option("--venue", options.venue, "Apply a venue's projection and flash limiter")
                             ->type_name("FILE");
    command->add_option("--output", options.output, "Draw one of the venue's outputs (default: its whole canvas)")
        ->type_name("NAME")
        ->needs(venue);
    command->add_option("--take", options.take, "Replay a recorded performance, which brings its own set")
        ->type_name("FILE");
    addOverrides(*command, options.overrides);
    return command;
}

CLI::App* addShader(CLI::App& app, ShaderOptions& options) {
    CLI::App* command = app.add_subcommand("shader", "Draw one frame of a shader to a file, exactly as it writes it");
    command
        ->add_option("FILE", options.file, "An ISF shader, a gl-transition, a Shadertoy, or a name from `list shaders`")
        ->type_name("")
        ->required();
    command->add_option("--out", options.out, "A .png file")->type_name("FILE")->required();
    addSize(*command, "--size", "Default 1920x1080", [&options](Size size) { options.size = size; });
    command->add_option("--time", options.time, "The shader's TIME (default 0)")
        ->type_name("SECONDS")
        ->check(finiteBetween(0, 1e10));
    command->add_option("--input", options.inputs, "A number, true, x,y or r,g,b,a, or a picture's path; repeatable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    return command;
}

CLI::App* addDoctor(CLI::App& app, DoctorOptions& options) {
    options.version = PORTALVJ_VERSION;
    CLI::App* command = app.add_subcommand("doctor", "Check this machine before a show, or for a bug report");
    command->add_option("--venue", options.venue, "Check that venue's monitor, ports and devices")->type_name("FILE");
    command->add_option("--monitor", options.monitor, "Measure the frame pacing there")->type_name("NAME|N");
    return command;
}

int run(int argc, char** argv) {
    CLI::App app("portalvj projects stacks of living portals, played from MIDI, OSC or the keyboard.", "portalvj");
    app.set_version_flag("--version", "portalvj " PORTALVJ_VERSION);
    app.require_subcommand(1);

    PlayOptions playOptions;
    const CLI::App* playCommand = addPlay(app, playOptions);
    RenderOptions renderOptions;
    const CLI::App* renderCommand = addRender(app, renderOptions);

    ShaderOptions shaderOptions;
    const CLI::App* shaderCommand = addShader(app, shaderOptions);

    std::vector<std::string> files;
    CLI::App* checkCommand = app.add_subcommand("check", "Show every problem in set, mapping, venue and shader files");
    checkCommand->add_option("FILE", files, "Files, shipped sets' names, or folders of pictures")
        ->type_name("")
        ->required();
    bool quick = false;
    checkCommand->add_flag("--quick", quick, "Read only the headers of stills and the start of clips");
    bool compiles = false;
    checkCommand->add_flag("--compile", compiles, "Let the graphics driver compile the shaders too");

    std::string what;
    std::string set;
    CLI::App* listCommand = app.add_subcommand("list", "Show what there is to choose from");
    listCommand->add_option("WHAT", what, "What to list")
        ->type_name("")
        ->required()
        ->check(CLI::IsMember(
            {"monitors", "midi", "audio", "video", "parameters", "mappings", "sets", "shaders", "looks"}));
    listCommand->add_option("SET", set, "For parameters: the set whose addresses and values to show")->type_name("");

    Path out;
    CLI::App* exportCommand = app.add_subcommand("export", "Write a file for another program")->require_subcommand(1);
    CLI::App* touchOscCommand = exportCommand->add_subcommand("touchosc", "A two-way TouchOSC layout for a set");
    touchOscCommand->add_option("SET", set, "The set")->type_name("")->required();
    touchOscCommand->add_option("--out", out, "A .tosc file")->type_name("FILE")->required();
    bool isForPhone = false;
    touchOscCommand->add_flag("--phone", isForPhone, "For an upright phone, with only what is played all night");

    for (const auto& [name, help] : {std::pair("schema", "A JSON Schema for sets and mappings"),
                                     std::pair("reference", "Every address, as Markdown")}) {
        exportCommand->add_subcommand(name, help)->add_option("--out", out, "The file")->type_name("FILE")->required();
    }

    CLI::App* newCommand = app.add_subcommand(
        "new", "Write a short, commented set that plays a folder of pictures with the shipped looks");
    newCommand->add_option("FOLDER", set, "The pictures")->type_name("")->required();
    newCommand->add_option("--out", out, "Default: set.yaml in that folder")->type_name("FILE");
    bool subfolders = false;
    newCommand->add_flag("--subfolders", subfolders, "Show the pictures in its subfolders too");

    CLI::App* packCommand = app.add_subcommand("pack", "Copy a set and all that it uses into one folder");
    packCommand->add_option("SET", set, "A set file, a shipped set's name, or a folder of pictures")
        ->type_name("")
        ->required();
    packCommand->add_option("FOLDER", out, "Where to; nothing there is overwritten")->type_name("")->required();

    // Only the panel runs this one, so the help leaves it out.
    Size scrubSize{640, 360};
    CLI::App* scrubCommand = app.add_subcommand("scrub")->group("");
    scrubCommand->add_option("TAKE", set)->required();
    addSize(*scrubCommand, "--size", "", [&scrubSize](Size size) { scrubSize = size; });

    DoctorOptions doctorOptions;
    const CLI::App* doctorCommand = addDoctor(app, doctorOptions);

    OscOptions watchOptions;
    addOscOptions(*app.add_subcommand("watch", "Print incoming MIDI and OSC, ready to paste into a binding"),
                  watchOptions);

    return runCommandLine(app, argc, argv, [&](Log& log) {
        if (playCommand->parsed()) return play(playOptions, log);
        if (renderCommand->parsed()) return render(renderOptions, log);
        if (checkCommand->parsed()) return check(files, quick ? Thoroughness::Quick : Thoroughness::Full, compiles);
        if (shaderCommand->parsed()) return drawShader(shaderOptions, log);
        if (scrubCommand->parsed()) return scrub(set, scrubSize, log);
        if (packCommand->parsed()) return pack(set, out, log);
        if (listCommand->parsed()) return list(what, set, log);
        if (touchOscCommand->parsed()) return exportTouchOsc(set, out, isForPhone, log);
        if (exportCommand->parsed()) return exportText(exportCommand->get_subcommands().front()->get_name(), out);
        if (newCommand->parsed()) return newSet(set, out, subfolders ? Subfolders::Yes : Subfolders::No);
        if (doctorCommand->parsed()) return doctor(doctorOptions, log);
        return watch(watchOptions, log);
    });
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    return pvj::run(argc, argv);
}
