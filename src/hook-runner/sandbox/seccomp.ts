// A classic BPF program for seccomp(2). It closes what namespaces leave open: Unix sockets that lie in a shown
// folder, sockets to a virtual machine's host, and the kernel's keyrings.
interface Architecture {
  readonly audit: number;
  readonly socket: number;
  readonly socketpair: number;
  /** add_key, request_key and keyctl. */
  readonly keyrings: readonly number[];
}

const ARCHITECTURES: Partial<Record<NodeJS.Architecture, Architecture>> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53, keyrings: [248, 249, 250] },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199, keyrings: [217, 218, 219] },
};
/** A ring can open sockets without a system call. */
const IO_URING_SETUP = 425;
const FIRST_X32_CALL = 0x40000000;
const FAMILIES = { inet: 2, inet6: 10, netlink: 16 };
/** A datagram pair could be pointed at another socket. */
const PAIR_TYPES = { stream: 1, seqpacket: 5 };
const ENOSYS = 38;
const EAFNOSUPPORT = 97;
/** Offsets in struct seccomp_data. */
const FIELDS = { call: 0, architecture: 4, firstArgument: 16, secondArgument: 24 };

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const keepBits = (mask: number): Instruction => [0x54, 0, 0, mask];
const fail = (errno: number): Instruction => [0x06, 0, 0, 0x50000 | errno];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const when = (value: number, ...body: Instruction[]): Instruction[] => [[0x15, 0, body.length, value], ...body];
const unless = (value: number, action: Instruction): Instruction[] => [[0x15, 1, 0, value], action];
const from = (value: number, action: Instruction): Instruction[] => [[0x35, 0, 1, value], action];
const allowOnly = (values: Record<string, number>): Instruction[] => [
  ...Object.values(values).flatMap((value) => when(value, ALLOW)),
  fail(EAFNOSUPPORT),
];

/** Undefined on a processor whose system calls are not listed here. */
export function seccompFilter({ unixSockets = false } = {}): Buffer | undefined {
  const calls = ARCHITECTURES[process.arch];
  if (!calls) return undefined;
  const program = [
    load(FIELDS.architecture),
    ...unless(calls.audit, fail(ENOSYS)),
    load(FIELDS.call),
    ...from(FIRST_X32_CALL, fail(ENOSYS)),
    ...[IO_URING_SETUP, ...calls.keyrings].flatMap((call) => when(call, fail(ENOSYS))),
    ...when(calls.socket, load(FIELDS.firstArgument), ...allowOnly({ ...FAMILIES, ...(unixSockets && { unix: 1 }) })),
    ...when(
      calls.socketpair,
      load(FIELDS.secondArgument),
      keepBits(0xf),
      ...allowOnly({ ...PAIR_TYPES, ...(unixSockets && { datagram: 2 }) }),
    ),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [i, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, i * 8);
    bytes.set([skipIfTrue, skipIfFalse], i * 8 + 2);
    bytes.writeUInt32LE(operand, i * 8 + 4);
  }
  return bytes;
}
