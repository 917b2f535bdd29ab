package api

import (
	"quarry/internal/site/problems"
	"quarry/internal/web/wire"
)

func (s server) getCampaign(r request, _ *noInput) (wire.List[wire.CampaignSector], error) {
	trail, err := s.site.Problems.Trail(r.ctx, r.actor)
	if err != nil {
		return wire.List[wire.CampaignSector]{}, err
	}
	return listOf(trail, func(sector problems.Sector) wire.CampaignSector {
		out := wire.CampaignSector{Name: problems.SectorName(r.locale(), sector.Name)}
		for _, p := range sector.Problems {
			out.Puzzles = append(out.Puzzles, wire.CampaignPuzzle{
				Slug:  p.Slug,
				Title: problems.Title(r.locale(), p.Content.Titles, p.Slug),
				Ready: p.Open(),
				Stars: p.Stars,
			})
		}
		return out
	}), nil
}
