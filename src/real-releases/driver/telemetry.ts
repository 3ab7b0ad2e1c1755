// A hook's refusal and a tool's failure can read alike. The release's OpenTelemetry log tells them apart.

interface LogRecord {
  readonly attributes?: readonly { readonly key: string; readonly value: { readonly stringValue?: string } }[];
}

/** An OTLP export in its JSON encoding. */
export interface LogExport {
  readonly resourceLogs: readonly { readonly scopeLogs: readonly { readonly logRecords: readonly LogRecord[] }[] }[];
}

export interface LoggedDecision {
  readonly accepted: boolean;
  /** Whether the person at a terminal's prompt made it. */
  readonly byUser: boolean;
}

/** A call and the time it took. */
export interface Span {
  readonly id: string;
  readonly began: number;
  readonly ended: number;
}

export const telemetryEnvironment = (url: string): Record<string, string> => ({
  CLAUDE_CODE_ENABLE_TELEMETRY: '1',
  OTEL_LOGS_EXPORTER: 'otlp',
  OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  OTEL_EXPORTER_OTLP_ENDPOINT: url,
  OTEL_LOGS_EXPORT_INTERVAL: '250',
});

export class DecisionLog {
  private readonly events: Record<string, string | undefined>[] = [];

  /** Headless, a release also credits the user with what a rule in their own settings decided. */
  constructor(private readonly inTerminal: boolean) {}

  add({ resourceLogs }: LogExport): void {
    for (const { attributes = [] } of resourceLogs.flatMap((r) => r.scopeLogs).flatMap((s) => s.logRecords)) {
      const event = Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]));
      if (event['event.name'] === 'tool_decision') this.events.push(event);
    }
  }

  /** Older releases leave out the call's id. Calls are made one at a time, so the clock names it too. */
  find({ id, began, ended }: Span): LoggedDecision | undefined {
    const event = this.events.find((event) => {
      const time = Date.parse(event['event.timestamp'] ?? '');
      return event.tool_use_id ? event.tool_use_id === id : began <= time && time <= ended;
    });
    return (
      event && { accepted: event.decision === 'accept', byUser: this.inTerminal && event.source === 'user_temporary' }
    );
  }
}
