from vfit.runners.project.shell import Shell, install_toolchain


def test_a_test_has_fixed_addresses_and_room_for_larger_frames(machine, tmp_path):
    install_toolchain(tmp_path, sanitizes=False)
    shell = Shell(machine.sandbox, tmp_path, {})
    script = ["sh", "-c", "ulimit -s; grep -F '[stack]' /proc/self/maps"]
    first, second = (shell.run(script, tmp_path, 10, is_test=True).text for _ in range(2))
    shell.close()
    assert first == second and first.startswith("65536\n")
