// Prints, as JSON, what the npm package `oscquery` makes of a server.
// Usage: node client.js HOST PORT, or with neither to find the server by mDNS.

const { OSCQueryDiscovery } = require("oscquery");

const discovery = new OSCQueryDiscovery();
discovery.on("up", (service) => {
    const methods = Object.fromEntries(service.flat().map((method) => [method.full_path, method]));
    const found = { port: service.port, hostInfo: service.hostInfo, methods };
    process.stdout.write(JSON.stringify(found), () => process.exit(0));
});

const [host, port] = process.argv.slice(2);
if (host) discovery.queryNewService(host, Number(port));
else discovery.start();
