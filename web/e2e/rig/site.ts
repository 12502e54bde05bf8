// A game that is running, as its JSON API shows it.

/** The part of /api/admin/rooms/CODE that tests read. */
export interface RoomDetails {
  phase: string;
  round: number;
  secondsLeft: number;
  players: PlayerDetails[];
}

export interface PlayerDetails {
  id: number;
  name: string;
  team: number;
  x: number;
  y: number;
  bot: boolean;
  host: boolean;
  connected: boolean;
  score: number;
  stolen: number;
}

export class Site {
  /** The home page, ending in a slash. */
  url: string;
  readonly adminToken: string;

  constructor(url: string, adminToken: string) {
    this.url = url;
    this.adminToken = adminToken;
  }

  /** Calls the JSON API with the admin token. `path` is what follows /api/. */
  async api<T>(path: string, method = 'GET', body?: unknown): Promise<T> {
    const response = await fetch(`${this.url}api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.adminToken}`, 'Content-Type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} /api/${path} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }

  /** Opens a lobby, and returns its code. The first to join is its host. */
  async createRoom(settings: Record<string, unknown> = {}): Promise<string> {
    return (await this.api<{ code: string }>('rooms', 'POST', settings)).code;
  }

  room(code: string): Promise<RoomDetails> {
    return this.api(`admin/rooms/${code}`);
  }
}
