/** The club's question, in the lobby and at the end. */

import { TableWelcome } from "../../../lib/club/welcome.tsx";
import { table } from "../table.ts";

export function Welcome() {
  const { id, server } = table.link;
  if (!id || !server?.token || !table.mine.length) return null;
  const seating = table.state.seats.map(({ name }) => name).join();
  return <TableWelcome id={id} token={server.token} seating={seating} />;
}
