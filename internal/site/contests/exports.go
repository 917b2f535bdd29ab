package contests

import (
	"archive/zip"
	"context"
	"fmt"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/judge/answers"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/download"
	"quarry/internal/site/pacing"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// ExportQualifiers lists, once each, those of some finalised rounds and of the rounds that they exclude. It is
// for staff, and follows an exclusion only to a round that the actor is also staff of.
func (s *Service) ExportQualifiers(
	ctx context.Context, actor access.Actor, slugs []string, extension string,
) (download.File, error) {
	rounds, err := s.finalisedRounds(ctx, actor, slugs, map[string]bool{})
	if err != nil {
		return download.File{}, err
	}
	qualifiers, err := s.qualifiersOf(ctx, rounds)
	if err != nil {
		return download.File{}, err
	}
	s.Audit.Record(ctx, actor, "qualifiers", strings.Join(slugs, " "), "")
	file := download.Spreadsheet("qualifiers", extension, qualifiers.rows)
	return s.Exports.Paced(ctx, actor, pacing.Staff, file), nil
}

// qualifierList names lines of some rounds' scoreboards.
type qualifierList struct {
	rounds   []qualifiedIn
	hasTeams bool
}

type qualifiedIn struct {
	slug      string
	board     *contest.Snapshot
	positions []int
}

func (s *Service) qualifiersOf(ctx context.Context, rounds []access.Contest) (qualifierList, error) {
	var list qualifierList
	listed := map[string]bool{} // by members, since teams of different rounds may have one name
	for _, c := range rounds {
		board, err := s.Boards.Snapshot(ctx, c.Contest, contest.Staff)
		if err != nil {
			return qualifierList{}, err
		}
		round := qualifiedIn{slug: c.Slug, board: board}
		for line := range board.Lines() {
			if !line.Qualifies || listed[fmt.Sprint(line.Members)] {
				continue
			}
			listed[fmt.Sprint(line.Members)] = true
			round.positions = append(round.positions, line.Position)
			list.hasTeams = list.hasTeams || line.IsTeam
		}
		list.rounds = append(list.rounds, round)
	}
	return list, nil
}

func (l qualifierList) rows(write func([]any) error) error {
	header := []any{"contest", "rank", "user", "name", "school", "student_number"}
	if l.hasTeams {
		header = append(header, boards.MemberHeadings...)
	}
	if err := write(header); err != nil {
		return err
	}
	for _, round := range l.rounds {
		for _, position := range round.positions {
			line := round.board.Line(position)
			row := []any{round.slug, line.Rank, line.User, line.Name, line.School, line.StudentNumber}
			if l.hasTeams {
				row = append(row, boards.MemberCells(line)...)
			}
			if err := write(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// finalisedRounds lists some rounds that have not been visited, each after those that it excludes.
func (s *Service) finalisedRounds(
	ctx context.Context, actor access.Actor, slugs []string, visited map[string]bool,
) ([]access.Contest, error) {
	var rounds []access.Contest
	for _, slug := range slugs {
		if visited[slug] {
			continue
		}
		visited[slug] = true
		c, err := s.GetAsStaff(ctx, actor, slug)
		if err != nil {
			return nil, err
		}
		if !c.Finalised {
			return nil, refusal.Conflict("not_finalised", "Slug", refusal.Quote(slug))
		}
		excluded, err := s.staffedAmong(ctx, actor, c.Excludes)
		if err != nil {
			return nil, err
		}
		earlier, err := s.finalisedRounds(ctx, actor, excluded, visited)
		if err != nil {
			return nil, err
		}
		rounds = append(rounds, earlier...)
		rounds = append(rounds, c)
	}
	return rounds, nil
}

func (s *Service) staffedAmong(ctx context.Context, actor access.Actor, slugs []string) ([]string, error) {
	var staffed []string
	for _, slug := range slugs {
		_, err := s.GetAsStaff(ctx, actor, slug)
		if refusal.Is(err, refusal.KindForbidden) {
			continue
		}
		if err != nil {
			return nil, err
		}
		staffed = append(staffed, slug)
	}
	return staffed, nil
}

// ExportSources is a zip of a contest's submissions as PROBLEM/ENTRANT/ID-VERDICT.EXT, in UTF-8.
func (s *Service) ExportSources(ctx context.Context, actor access.Actor, slug string) (download.File, error) {
	c, err := s.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return download.File{}, err
	}
	s.Audit.Record(ctx, actor, "sources", slug, "")
	file := download.Zip(c.Slug+"-sources.zip", func(archive *zip.Writer) error {
		return s.writeSources(ctx, archive, c.ID)
	})
	return s.Exports.Paced(ctx, actor, pacing.Staff, file), nil
}

func (s *Service) writeSources(ctx context.Context, archive *zip.Writer, contestID int64) error {
	const batchSize = 50
	var lastID int64
	for {
		sources, err := s.Store.ContestSources(ctx, contestID, lastID, batchSize)
		if err != nil || len(sources) == 0 {
			return err
		}
		for _, source := range sources {
			entry, err := archive.CreateHeader(download.ZipHeader(sourcePath(source), source.At))
			if err != nil {
				return err
			}
			if _, err := entry.Write(exported(source)); err != nil {
				return err
			}
			lastID = source.ID
		}
	}
}

// exported is a program in UTF-8, or a zip of answers as it is.
func exported(source store.ContestSource) []byte {
	if source.Language == answers.Language {
		return source.Source
	}
	return []byte(textenc.Decode(source.Source))
}

// teamFolder is a team's name in what every system allows a folder. The ID keeps two such names apart, and the space
// keeps them from any username.
func teamFolder(source store.ContestSource) string {
	const longest = 50
	safe := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|.`, r) {
			return '_'
		}
		return r
	}, source.Team))
	return fmt.Sprintf("%s (%d)", string(safe[:min(len(safe), longest)]), source.ParticipantID)
}

func sourcePath(source store.ContestSource) string {
	folder := source.Username
	if source.Team != "" {
		folder = teamFolder(source)
	}
	// Windows drops a dot from the end of a folder's name.
	if strings.HasSuffix(folder, ".") {
		folder += "_"
	}
	return fmt.Sprintf("%s/%s/%d-%s%s", source.Problem, folder, source.ID, source.Verdict, source.Extension)
}
