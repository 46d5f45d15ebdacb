"""The sending side of XDND, as a file manager speaks it. Arguments: the window to drop on, and the paths."""

import sys
from pathlib import Path

from Xlib import X, Xatom, display
from Xlib.protocol import event


def drop(window_id, paths):
    server = display.Display()
    atom = server.intern_atom
    target = server.create_resource_object("window", window_id)
    assert target.get_full_property(atom("XdndAware"), Xatom.ATOM).value[0] == 5
    source = server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    # More than three types stand in a property.
    types = [atom(name) for name in ("text/plain", "UTF8_STRING", "x-special/gnome-icon-list", "text/uri-list")]
    source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, types)

    def send(kind, *words):
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, [source.id, *words])))
        server.flush()

    send("XdndEnter", 5 << 24 | 1, *types[:3])
    send("XdndPosition", 0, 0, X.CurrentTime, atom("XdndActionCopy"))
    while True:
        heard = server.next_event()
        if heard.type == X.SelectionRequest:
            uris = "".join(Path(path).as_uri() + "\r\n" for path in paths)
            heard.requestor.change_property(heard.property, heard.target, 8, uris.encode())
            heard.requestor.send_event(event.SelectionNotify(
                time=heard.time, requestor=heard.requestor, selection=heard.selection, target=heard.target,
                property=heard.property))
            server.flush()
        elif heard.type == X.ClientMessage:
            assert heard.data[1][1] & 1, "the drop was refused"
            if heard.client_type == atom("XdndFinished"):
                return
            send("XdndDrop", 0, X.CurrentTime, 0, 0)


if __name__ == "__main__":
    drop(int(sys.argv[1]), sys.argv[2:])
