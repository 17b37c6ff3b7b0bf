"""Who is in a club.

1. A device is a keeper or a member. The founder is a keeper, and a keeper can name others.
2. Nobody gets in unless a member says so, by a tap that names her or by the club's link.
3. Only a keeper removes a device, unites clubs or deletes what another added. A removal ends every link.
4. A game enters a club only through a member's device that made it or played in it.
5. A deleted game waits 30 days in a bin, and never comes back by itself.
6. Whoever runs the server can open any of its clubs as a keeper.
"""
