#pragma once

#include "formats/set/shader_uses.hpp"

namespace pvj {

/// One entry of `playlists`.
PlaylistDescription readPlaylist(Reader& reader, const yaml::Node& key, const yaml::Node& node,
                                 const SetOptions& options, ShaderUseReader& shaders);
/// Its `items`, with paths near `folder` relative to that.
yaml::Node playlistItemsNode(const PlaylistDescription& playlist, const Path& folder);

/// The same for its `without` or its `first`.
yaml::Node fileListNode(const std::vector<std::string>& files, const Path& folder);

}  // namespace pvj
