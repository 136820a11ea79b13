"""Makes hosts through the API at the first port, and sends their values to the server at the second."""

import json
import socket
import struct
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

HOSTS = {"web-01": (35, 93), "web-02": (96, 41), "db-main": (91, 97), "mail": (12, 55), "backup": (4, 99)}
ITEMS = {"cpu": ("CPU load", "CPU load is too high"), "disk": ("Disk use", "Disk is nearly full")}


def call(method, auth=None, **params):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params, "auth": auth}).encode()
    request = Request(f"http://127.0.0.1:{sys.argv[1]}/api_jsonrpc.php", body, {"Content-Type": "application/json"})
    return json.load(build_opener(ProxyHandler({})).open(request))["result"]


time.sleep(3)
token = call("user.login", username="Admin", password="zabbix")
group = call("hostgroup.create", token, name="Production")["groupids"][0]
values = []
for at, (host, readings) in enumerate(HOSTS.items()):
    tags = [{"tag": "site", "value": ("Oslo", "Madrid")[at % 2]}]
    hostid = call("host.create", token, host=host, groups=[{"groupid": group}], tags=tags)["hostids"][0]
    for (key, (name, problem)), value in zip(ITEMS.items(), readings, strict=True):
        call("item.create", token, hostid=hostid, name=name, key_=key, type=2, value_type=3, units="%")
        call("trigger.create", token, description=problem, expression=f"last(/{host}/{key})>90", priority=2 + at % 4)
        values.append({"host": host, "key": key, "value": str(value)})
time.sleep(6)
data = json.dumps({"request": "sender data", "data": values}).encode()
with socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as server:
    server.sendall(b"ZBXD\1" + struct.pack("<Q", len(data)) + data)
    print(server.recv(1000))
