-- Whether learn/ has anything to do: there are learned prices to renew, or a session
-- with a total of the client's used a model that has no price.
select exists (from prices where source = 'learned') or exists (
    from (select session_key from _requests anti join prices using (model))
    semi join (select session_key from _events where kind = 'cost_state') using (session_key)
)
