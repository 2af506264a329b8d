package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// explainMistakes makes every mistake that cobra finds, in cmd and below it,
// a usage error of one line that says what would work.
func explainMistakes(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(explainFlag)
	if !cmd.Runnable() { // cobra checks no arguments of a mere group
		cmd.Args, cmd.RunE = nil, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	validate := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		var err error
		switch {
		case validate != nil:
			err = validate(cmd, args)
		case len(args) > 0 && cmd.HasSubCommands():
			return unknownSubcommand(cmd, args[0])
		case len(args) > 0:
			err = fmt.Errorf("unexpected argument %q", args[0])
		}
		for _, check := range []func() error{cmd.ValidateRequiredFlags, cmd.ValidateFlagGroups} {
			if err == nil {
				err = check()
			}
		}
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return usageErrorf("%w: see `%s --help`", err, cmd.CommandPath())
	}
	for _, sub := range cmd.Commands() {
		explainMistakes(sub)
	}
}

// needsArgument says what is missing when there is no argument, and else asks validate.
func needsArgument(what string, validate cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
			return usageErrorf("%s needs %s", cmd.Name(), what)
		}
		return validate(cmd, args)
	}
}

// unknownSubcommand also looks a level down, so that `cclake triage` leads to
// `cclake query triage`.
func unknownSubcommand(cmd *cobra.Command, name string) error {
	noun, list := "command", cmd.CommandPath()+" --help"
	if cmd.Name() == "query" {
		noun, list = "query", cmd.CommandPath()
	}
	if cmd.Flags().Lookup(name) != nil {
		return usageErrorf("unknown %s %q: did you mean --%[2]s?", noun, name)
	}
	candidates := cmd.Commands()
	for _, sub := range cmd.Commands() {
		candidates = append(candidates[:len(candidates):len(candidates)], sub.Commands()...)
	}
	names := make([]string, len(candidates))
	for i, candidate := range candidates {
		names[i] = candidate.Name()
	}
	if i, ok := nearest(name, names); ok {
		return usageErrorf("unknown %s %q: did you mean `%s`?", noun, name, candidates[i].CommandPath())
	}
	return usageErrorf("unknown %s %q: `%s` lists them", noun, name, list)
}

func explainFlag(cmd *cobra.Command, err error) error {
	// In `cclake dialy --since 7d` the mistake is the command.
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return unknownSubcommand(cmd, args[0])
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usageErrorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		typed := unknown.GetSpecifiedName()
		if advice, ok := ccusageFlags[typed]; ok {
			return usageErrorf("%w: %s", err, advice)
		}
		if typed == "time-zone" {
			typed = "tz"
		}
		if i, ok := nearest(typed, names); ok {
			return usageErrorf("%w: did you mean --%s?", err, names[i])
		}
	}
	return usageErrorf("%w: see `%s --help`", err, cmd.CommandPath())
}

// checkDashes catches `-project=x`, which pflag would read as `-p roject=x`.
func checkDashes(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args)
	for _, arg := range args {
		if arg == "--" {
			break
		}
		flag, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(flag, "-"); ok && len(name) > 1 && cmd.Flag(name) != nil {
			return usageErrorf("unknown flag: %s: did you mean --%s?", flag, name)
		}
	}
	return nil
}
